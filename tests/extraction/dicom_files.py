"""Structured reports about a fictional person, written with highdicom."""

from io import BytesIO

import highdicom as hd
from highdicom import sr
from pydicom import Dataset, uid

CONTAINS, MODIFIES, CONTEXT = "CONTAINS", "HAS CONCEPT MOD", "HAS OBS CONTEXT"
NODULE, LUNG, VOLUME, LONG_AXIS = "SCT 27925004", "SCT 39607008", "SCT 118565006", "SCT 103339001"


def concept(text):
    """From "scheme value meaning", of which the meaning is optional."""
    scheme, value, *meaning = text.split()
    return sr.CodedConcept(value, scheme, " ".join(meaning) or "Any words")


def nest(item, children):
    if children:
        item.ContentSequence = sr.ContentSequence(children)
    return item


def coded(name, value, *children):
    return nest(sr.CodeContentItem(concept(name), concept(value), MODIFIES), children)


def finding(value=NODULE):
    return coded("DCM 121071 Finding", value)


def site(value=LUNG, *children):
    return coded("SCT 363698007 Site", value, *children)


def side(value):
    return coded("SCT 272741003 Laterality", value)


def size(name=LONG_AXIS, value=8, unit="mm", *children):
    item = sr.NumContentItem(concept(name), value, concept(f"UCUM {unit} {unit}"), relationship_type=CONTAINS)
    return nest(item, children)


def words(name, text):
    return sr.TextContentItem(concept(name), text, CONTEXT)


def container(name, *children, relationship=CONTAINS):
    return nest(sr.ContainerContentItem(concept(name), relationship_type=relationship), children)


def group(*items, label="Nodule 1", tracking_uid=None):
    tracking = sr.UIDRefContentItem(concept("DCM 112040"), tracking_uid or hd.UID(), CONTEXT)
    return container("DCM 125007", words("DCM 112039", label), tracking, *items)


def nodule(*items, **tracking):
    return group(finding(), site(), *items, **tracking)


def document(*groups, **header):
    image = Dataset()
    image.update(
        {
            "SOPClassUID": uid.CTImageStorage,
            "SOPInstanceUID": "2.25.1",
            "SeriesInstanceUID": "2.25.2",
            "StudyInstanceUID": "2.25.3",
            "PatientName": "Example^Ada",
            "PatientID": "X123",
            "PatientBirthDate": "19580304",
            "PatientSex": "F",
            "StudyDate": "20260105",
            "StudyTime": "090000",
            "StudyID": "1",
            "AccessionNumber": "1",
            "ReferringPhysicianName": "",
        }
    )
    root = container("DCM 126000", container("DCM 126010", *groups), relationship=None)
    report = sr.ComprehensiveSR([image], root, "2.25.4", 1, "2.25.5", 1, manufacturer="Example")
    report.update(header)
    return report


def written(report, syntax=uid.ExplicitVRLittleEndian, *, delimited=False):
    report.file_meta.TransferSyntaxUID = syntax
    for element in report.iterall():
        if element.VR == "SQ":
            element.is_undefined_length = delimited
            for item in element.value:
                item.is_undefined_length_sequence_item = delimited
    buffer = BytesIO()
    report.save_as(buffer, implicit_vr=syntax.is_implicit_VR, little_endian=True, enforce_file_format=True)
    return buffer.getvalue()
