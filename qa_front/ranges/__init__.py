"""The date and number ranges that a message states, and search filters made from them.

    sentence → tokens → amounts, periods → numbers, dates → context → Constraint → filters

The words are in rules/ranges.yaml and rules/units.yaml. A phrase that is only partly understood gives no range.
"""
