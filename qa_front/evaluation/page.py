"""Fills the template of a report. Every report extends pages/base.html, and so is one file with no script."""

from typing import Any

import jinja2

from qa_front.files.escaping import printable


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def render_page(package: str, template: str, **values: Any) -> str:
    """`template` is in the folder `pages` of `package`."""
    folders = jinja2.ChoiceLoader([jinja2.PackageLoader(name, "pages") for name in (package, __package__)])
    environment = jinja2.Environment(
        loader=folders, autoescape=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters |= {"percent": "{:.1%}".format, "counted": counted, "printable": printable}
    return environment.get_template(template).render(values)
