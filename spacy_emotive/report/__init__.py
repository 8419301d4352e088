"""What people felt, when, and about what, as one HTML file.

reader = PostReader(["posts.csv"], ReadOptions(times=True))
report = build_report(reader, Analyzer(), ReportOptions(by="area"))
write_report(report, "report.html", tables="tables")
"""

from .build import build_report
from .contents import Report
from .outputs import check_outputs, write_report
from .report_options import Mark, ReportOptions

__all__ = ["Mark", "Report", "ReportOptions", "build_report", "check_outputs", "write_report"]
