"""What people felt, when, and about what, as one HTML file.

reader = PostReader(["posts.csv"], ReadOptions(times=True))
report = build_report(reader, Analyzer(), ReportOptions(by="area"))
write_report(report, "report.html", tables="tables")
"""

from .build import Report, build_report
from .outputs import check_outputs, write_report
from .report_options import ReportOptions

__all__ = ["Report", "ReportOptions", "build_report", "check_outputs", "write_report"]
