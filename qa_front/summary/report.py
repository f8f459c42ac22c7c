"""A summary as one self-contained page."""

from base64 import b64encode
from collections.abc import Sequence

from qa_front.evaluation.page import render_page
from qa_front.evaluation.provenance import Provenance
from qa_front.rules.layers import Rules
from qa_front.summary.log import UNSURE_BELOW
from qa_front.summary.overview import Summary
from qa_front.summary.sheet import as_workbook

_LEAST_SURE = 6


def render(provenance: Provenance, rules: Rules, summary: Summary, problems: Sequence[str]) -> str:
    unsure = [topic for topic in summary.topics if topic.unsure_share]
    return render_page(
        __package__,
        "summary.html",
        provenance=provenance,
        summary=summary,
        problems=problems,
        label_names={share.name: rules.label(share.name).name for share in summary.labels},
        unsure_below=UNSURE_BELOW,
        least_sure=sorted(unsure, key=lambda topic: -topic.unsure_share * topic.share)[:_LEAST_SURE],
        workbook=b64encode(as_workbook(summary)).decode(),
    )
