#!/usr/bin/env python3
"""Prints the median seconds of one step of fastscapelib's stream power model, at 1024 x 1024 on one thread."""

import statistics
import time

import fastscapelib as fs  # type: ignore[import-untyped]
import numpy as np

SIDE = 1024

if __name__ == "__main__":
    grid = fs.RasterGrid.from_length([SIDE, SIDE], [1e4, 1e4], fs.NodeStatus.FIXED_VALUE)
    graph = fs.FlowGraph(grid, [fs.SingleFlowRouter(), fs.MSTSinkResolver()])
    eroder = fs.SPLEroder(graph, k_coef=2e-4, area_exp=0.4, slope_exp=1, tolerance=1e-5)
    heights, area = np.random.default_rng(0).uniform(0, 1, (SIDE, SIDE)), np.empty((SIDE, SIDE))
    seconds = []
    for _ in range(9):
        heights[1:-1, 1:-1] += 20
        start = time.perf_counter()
        graph.update_routes(heights)
        graph.accumulate(area, 1.0)
        heights = heights - eroder.erode(heights, area, 2e4)
        seconds.append(time.perf_counter() - start)
    print(statistics.median(seconds))
