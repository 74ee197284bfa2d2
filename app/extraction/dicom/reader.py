"""The lung nodules in a DICOM Structured Report."""

from app.entry.problems import Unreadable
from app.extraction.dicom.file import open_report
from app.extraction.dicom.groups import groups_of, read_group, time_points
from app.extraction.extract import Extract, Skipped


def read_dicom(data: bytes) -> Extract:
    """Raises `Unreadable` rather than propose part of a file."""
    report = open_report(data)
    groups = groups_of(report.content)
    if not groups:  # an empty proposal would read as a clear scan
        raise Unreadable(
            "no_measurements",
            "This structured report has no measurement groups. Only measurement reports (template 1500) are read.",
        )
    notes = []
    if report.study_date is None:
        notes.append("The file has no valid study date, so the CT date is left blank.")
    if len({point for group in groups for point in time_points(group)}) > 1:
        notes.append("The file covers several time points. Check that this nodule was measured on this CT.")

    extract = Extract(patient=report.patient)
    for group in groups:
        result = read_group(group, report.study_date)
        if isinstance(result, Skipped):
            extract.skipped.append(result)
        else:
            result.notes += notes
            extract.nodules.append(result)
    return extract
