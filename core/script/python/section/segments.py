# Divides a long member for printing.

import math


def count_segments(length_mm: float, max_segment_mm: float) -> int:
    """Returns the fewest equal pieces that fit the printer. The script builds one of them."""
    return math.ceil(length_mm / (max_segment_mm + 1e-9))
