/* A starter mouse for block mazes and wall mazes. Copy it, and make `choose` cleverer.
 *
 *     cc -O2 -o starter starter.c
 *     maze mouse run --bot flood-fill --bot mine=./starter
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 64, UNREACHED = -1 };
enum { NORTH, EAST, SOUTH, WEST };
enum { AHEAD, RIGHT, BACK, LEFT };

typedef struct { int x, y; } Cell;

/* "blocks", "walls", or "mms" in that simulator. */
static char kind[8] = "mms";
static bool is_over, is_flooded;
static int width, height, heading;
static Cell mouse;
static bool goal[MAX_SIDE][MAX_SIDE], wall[MAX_SIDE][MAX_SIDE][4];
static int distance[MAX_SIDE][MAX_SIDE];

static const char *ask(const char *command) {
    static char reply[6 * MAX_SIDE * MAX_SIDE + 1];
    puts(command);
    fflush(stdout);
    if (!fgets(reply, sizeof reply, stdin)) exit(0);
    is_over = strcmp(reply, "over\n") == 0;
    return reply;
}

static bool is_true(const char *command) { return strcmp(ask(command), "true\n") == 0; }

static bool kind_is(const char *name) { return strcmp(kind, name) == 0; }

static Cell beyond(Cell cell, int way) {
    return (Cell){cell.x + (way == EAST) - (way == WEST), cell.y + (way == NORTH) - (way == SOUTH)};
}

static bool inside(Cell cell) {
    return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height;
}

static bool is_open(Cell cell, int way) {
    return inside(beyond(cell, way)) && !wall[cell.x][cell.y][way];
}

static void add_wall(Cell cell, int way) {
    Cell next = beyond(cell, way);
    if (!inside(cell) || !is_open(cell, way)) return;
    wall[cell.x][cell.y][way] = wall[next.x][next.y][(way + BACK) % 4] = true;
    is_flooded = false;
}

static void find_goals(void) {
    int x, y, length;
    if (kind_is("walls")) {
        for (const char *at = ask("getGoals"); sscanf(at, "%d %d%n", &x, &y, &length) == 2; at += length)
            goal[x][y] = true;
    } else {
        for (x = (width - 1) / 2; x <= width / 2; x++)
            for (y = (height - 1) / 2; y <= height / 2; y++) goal[x][y] = true;
    }
}

/* Call our corner the bottom left: it is open to the north and the east only. */
static int find_heading(void) {
    bool first = is_true("wallFront");
    ask("turnRight");
    bool second = is_true("wallFront");
    return first ? (second ? WEST : NORTH) : (second ? SOUTH : EAST);
}

static void look(void) {
    if (!kind_is("blocks")) {
        if (is_true("wallFront")) add_wall(mouse, heading);
        if (is_true("wallRight")) add_wall(mouse, (heading + RIGHT) % 4);
        if (is_true("wallLeft")) add_wall(mouse, (heading + LEFT) % 4);
    } else if (is_true("wallFront")) {
        /* A block is a cell with four walls. */
        for (int way = 0; way < 4; way++) add_wall(beyond(mouse, heading), way);
    }
}

/* Counts the cells to go from everywhere, as if all that is unseen were open. */
static void flood(void) {
    static Cell queue[MAX_SIDE * MAX_SIDE];
    int count = 0;
    for (int x = 0; x < width; x++)
        for (int y = 0; y < height; y++) {
            distance[x][y] = goal[x][y] ? 0 : UNREACHED;
            if (goal[x][y]) queue[count++] = (Cell){x, y};
        }
    for (int i = 0; i < count; i++)
        for (int way = 0; way < 4; way++) {
            Cell next = beyond(queue[i], way);
            if (is_open(queue[i], way) && distance[next.x][next.y] == UNREACHED) {
                distance[next.x][next.y] = distance[queue[i].x][queue[i].y] + 1;
                queue[count++] = next;
            }
        }
}

/* Which way to go, as a turn from the way we face. */
static int choose(void) {
    /* This is asked again after a turn, so with AHEAD not first the mouse may spin for ever. */
    static const int turns[] = {AHEAD, RIGHT, LEFT, BACK};
    if (!is_flooded) flood();
    is_flooded = true;
    for (int i = 0; i < 4; i++) {
        int way = (heading + turns[i]) % 4;
        Cell next = beyond(mouse, way);
        if (is_open(mouse, way) && distance[next.x][next.y] < distance[mouse.x][mouse.y])
            return turns[i];
    }
    fputs("there is no way to the goal\n", stderr);
    exit(1);
}

static void go(int turn) {
    if (turn == AHEAD) {
        printf("setColor %d %d c\n", mouse.x, mouse.y); /* Drawing gets no reply. */
        ask("moveForward");
        mouse = beyond(mouse, heading);
    } else {
        ask(turn == LEFT ? "turnLeft" : "turnRight");
        heading = (heading + (turn == LEFT ? LEFT : RIGHT)) % 4;
    }
}

static void run(void) {
    memset(goal, 0, sizeof goal);
    memset(wall, 0, sizeof wall);
    is_flooded = false;
    width = atoi(ask("mazeWidth"));
    height = atoi(ask("mazeHeight"));
    find_goals();
    heading = kind_is("blocks") ? find_heading() : NORTH;
    while (!is_over && !goal[mouse.x][mouse.y]) {
        look();
        go(choose());
    }
}

int main(void) {
    /* One process makes every run, so keep nothing from one for the next. mms has no nextRun. */
    bool is_kept = getenv("MAZE_KIND") != NULL;
    do {
        mouse = (Cell){0, 0};
        if (is_kept) sscanf(ask("nextRun"), "%7s %d %d", kind, &mouse.x, &mouse.y);
        run();
    } while (is_kept);
    return 0;
}
