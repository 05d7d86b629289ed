"""The report: a static site made from the ledger, which loads nothing from the network."""

from verified_rates.audit.report.files import check_report, withdraw_report
from verified_rates.audit.report.site import write_report

__all__ = ["check_report", "withdraw_report", "write_report"]
