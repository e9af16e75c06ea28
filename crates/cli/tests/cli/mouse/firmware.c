/* A flood-fill mouse for 16x16 wall mazes. Each of its settings can be given a classic fault. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef DISTANCE /* The type of a distance. */
#define DISTANCE int
#endif
#ifndef QUEUE /* The length of the flood's ring buffer. */
#define QUEUE 256
#endif
#ifndef CELLS /* A wall's other side is stored only for cells below this. */
#define CELLS 256
#endif

static const int STEP[4] = {16, 1, -16, -1};
static unsigned char walls[256];
static DISTANCE distance[256];

static int ask(const char *command) {
    char reply[16];
    puts(command);
    fflush(stdout);
    if (!fgets(reply, sizeof reply, stdin)) exit(0);
    return reply[0] == 't';
}

static int is_inside(int cell, int way) {
    return (int[]){cell < 240, cell % 16 < 15, cell >= 16, cell % 16 > 0}[way];
}

static int is_open(int cell, int way) { return is_inside(cell, way) && !(walls[cell] >> way & 1); }

static void flood(void) {
    unsigned char queue[QUEUE] = {119, 120, 135, 136}, is_reached[256] = {0};
    for (int cell = 0; cell < 256; cell++) distance[cell] = 127;
    for (int i = 0; i < 4; i++) distance[queue[i]] = 0, is_reached[queue[i]] = 1;
    for (int head = 0, tail = 4; head != tail; head = (head + 1) % QUEUE)
        for (int way = 0, cell = queue[head]; way < 4; way++)
            if (is_open(cell, way) && !is_reached[cell + STEP[way]]++) {
                distance[cell + STEP[way]] = distance[cell] + 1;
                queue[tail] = cell + STEP[way];
                tail = (tail + 1) % QUEUE;
            }
}

int main(void) {
    for (int cell = 0, heading = 0;;) {
        const char *sensors[4] = {"wallFront", "wallRight", NULL, "wallLeft"};
        for (int turn = 0; turn < 4; turn++) {
            int way = (heading + turn) % 4;
            if (!sensors[turn] || !is_open(cell, way) || !ask(sensors[turn])) continue;
            walls[cell] |= 1 << way;
            if (cell + STEP[way] < CELLS) walls[cell + STEP[way]] |= 1 << (way ^ 2);
        }
        flood();
        int best = -1;
        for (int i = 0; i < 4; i++) {
            int way = (heading + (int[]){0, 1, 3, 2}[i]) % 4;
            if (!is_open(cell, way)) continue;
            if (best < 0 || distance[cell + STEP[way]] < distance[cell + STEP[best]]) best = way;
        }
        if (best < 0) return 0;
        for (; heading != best; heading = (heading + 1) % 4) ask("turnRight");
        ask("moveForward");
        cell += STEP[heading];
    }
}
