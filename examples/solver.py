"""A small correct 8-puzzle solver: A* with Manhattan distance.

It reads nine numbers at a time from stdin, and prints a line of tile moves for each board:

    tilebase check --batch --expect canonical --unsolvable 20 -- python3 examples/solver.py
"""

from __future__ import annotations

import heapq
import sys

Board = tuple[int, ...]

GOAL: Board = (1, 2, 3, 4, 5, 6, 7, 8, 0)
# In tie order: the way a tile slides, and where that tile is as seen from the blank.
MOVES = (("U", 1, 0), ("D", -1, 0), ("L", 0, 1), ("R", 0, -1))


def steps_from_home(tile: int, cell: int) -> int:
    return abs(cell // 3 - (tile - 1) // 3) + abs(cell % 3 - (tile - 1) % 3)


def is_solvable(board: Board) -> bool:
    tiles = [tile for tile in board if tile]
    return sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :]) % 2 == 0


def solve(start: Board) -> str:
    """The shortest solution that comes first in tie order."""
    estimate = sum(steps_from_home(tile, start.index(tile)) for tile in GOAL[:-1])
    queue: list[tuple[int, tuple[int, ...], Board]] = [(estimate, (), start)]
    closed = set()
    while True:
        cost, path, board = heapq.heappop(queue)
        if board == GOAL:
            return "".join(MOVES[move][0] for move in path)
        if board in closed:
            continue
        closed.add(board)
        blank = board.index(0)
        for move, (_, down, right) in enumerate(MOVES):
            row, col = blank // 3 + down, blank % 3 + right
            if 0 <= row < 3 and 0 <= col < 3:
                cell = 3 * row + col
                tile, cells = board[cell], list(board)
                cells[blank], cells[cell] = tile, 0
                change = steps_from_home(tile, blank) - steps_from_home(tile, cell)
                heapq.heappush(queue, (cost + 1 + change, (*path, move), tuple(cells)))


def main() -> None:
    cells: list[int] = []
    for line in sys.stdin:
        cells += map(int, line.split())
        if len(cells) == len(GOAL):
            board, cells = tuple(cells), []
            print(solve(board) if is_solvable(board) else "unsolvable", flush=True)


if __name__ == "__main__":
    main()
