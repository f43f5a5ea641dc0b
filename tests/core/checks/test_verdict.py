import pytest

from core.contracts.checks import CheckResult, Finding
from core.messages import msg


@pytest.mark.parametrize(
    ("found", "verdict"),
    [
        ({}, "PASS"),
        ({"unresolved_source": "warning"}, "PASS"),
        ({"unresolved_source": "warning", "filler": "warning"}, "REWORK"),
        ({"unsupported_number": "error"}, "FAIL"),
    ],
)
def test_only_what_an_edit_can_mend_asks_for_a_revision(found, verdict):
    findings = [
        Finding(layer="content", severity=severity, code=code, message=msg("Fault."))
        for code, severity in found.items()
    ]
    assert CheckResult(length=1, findings=findings).verdict == verdict
