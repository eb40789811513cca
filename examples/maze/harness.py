"""Lets tileprobe question a maze routine. Replace is_colliding with a call into your game.

    tileprobe verify LEVEL --run "python3 harness.py"
"""
import sys

CORNERS = [(4, 4), (4, 11), (11, 4), (11, 11)]


def is_colliding(maze, width, x, y):
    return any(0x01 <= maze[((y + dy) >> 3) * width + ((x + dx) >> 3)] <= 0x0C for dx, dy in CORNERS)


for line in sys.stdin:
    word, *rest = line.split()
    numbers = [int(number) for number in rest]
    if word == "move":
        x, y, velocity_x, velocity_y = numbers
        print(int(is_colliding(maze, width, x, y)))
    elif word == "set":
        maze[numbers[0]] = numbers[1]
    elif word == "fill":
        maze = [numbers[0]] * (width * height)
    elif word == "size":
        width, height = numbers
