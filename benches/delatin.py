"""Times pydelatin on raw 32-bit heights: delatin.py FILE WIDTH HEIGHT ERROR. Prints triangles and seconds."""

import sys
import time

import numpy as np
from pydelatin import Delatin  # type: ignore[import-untyped]


def main() -> None:
    path, width, height, error = sys.argv[1:]
    heights = np.fromfile(path, dtype="<f4")
    start = time.perf_counter()
    mesh = Delatin(heights, width=int(width), height=int(height), max_error=float(error))
    seconds = time.perf_counter() - start
    print(len(mesh.triangles), seconds)


if __name__ == "__main__":
    main()
