"""Writes a file whole or not at all."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


@contextlib.contextmanager
def replacing(target: Path) -> Iterator[BinaryIO]:
    """The old file stays until the new one is safely on the disk."""
    real = target.resolve()
    partial = real.with_name(f".{real.name[:100]}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("xb") as out:
            if real.exists():
                real.open("ab").close()  # a file that is read-only, or is open in Excel, is refused before the work
                shutil.copymode(real, partial)
            yield out
            out.flush()
            os.fsync(out.fileno())
        partial.replace(real)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    finally:
        partial.unlink(missing_ok=True)
