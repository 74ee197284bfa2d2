"""A made-up case, for the page's example and the API's documentation."""

from datetime import date, timedelta
from typing import Any


def example_case(today: date) -> dict[str, Any]:
    """Dated from today, so that its next CT is never overdue."""
    first, second = ((today - timedelta(days=days)).isoformat() for days in (98, 7))
    return {
        "reference": "FICTIONAL EXAMPLE",
        "participant": {
            "age": 68,
            "sex": "male",
            "smoking_years": 41,
            "fvc_l": 3.1,
            "fev1_l": 2.3,
            "family_history": "late",
            **dict.fromkeys(("asthma", "bronchitis", "previous_cancer", "emphysema_on_ct"), False),
            "asbestos": True,
        },
        "nodules": [
            {
                "lobe": "RUL",
                "spiculated": False,
                "scans": [
                    {"date": first, "type": "solid", "volume_mm3": 120, "long_axis_mm": 6.8},
                    {"date": second, "type": "solid", "volume_mm3": 126, "long_axis_mm": 6.9},
                ],
            }
        ],
    }
