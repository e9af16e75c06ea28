// A starter mouse for an Arduino Nano: it searches, goes home, and makes a speed run.
//
// c++ -x c++ starter/starter.ino -o mouse
// maze mouse run --contest apec --bot 'mine=./mouse' --bot racer
//
// On a board, upload it and give --bot 'mine=serial:PORT'. It fits mazes of up to 16 by 16 cells.

#include "mms.h"

const uint8_t SIDE = 16;
const uint16_t CELLS = SIDE * SIDE, UNREACHED = 0xffff;

// Headings go clockwise from 0 for north, and a cell is numbered x + SIDE * y.
enum Turn : uint8_t { AHEAD, RIGHT, BACK, LEFT };
const int8_t STEP[4] = {SIDE, 1, -SIDE, -1};
enum Leg : uint8_t { SEARCH, RETURN, SPEED_RUN };

Mms mms;
uint8_t here, heading;
// Each cell has a bit for each heading: whether that side has a wall, and whether it was seen.
uint8_t walls[CELLS], seen[CELLS];
uint16_t distance[CELLS];

uint8_t numberOf(Mms::Cell cell) { return cell.x + SIDE * cell.y; }

void forgetMaze() {
  for (uint16_t cell = 0; cell < CELLS; cell++) {
    uint8_t x = cell % SIDE, y = cell / SIDE;
    bool north = y == mms.height - 1, east = x == mms.width - 1, south = y == 0, west = x == 0;
    walls[cell] = seen[cell] = north | east << 1 | south << 2 | west << 3;
  }
  here = numberOf(mms.start);
  heading = 0;
}

// Notes one side of this cell, in the cell beyond it too.
void note(Turn turn, bool isWall) {
  uint8_t way = (heading + turn) % 4, opposite = (way + BACK) % 4, beyond = here + STEP[way];
  if (seen[here] & 1 << way) return;
  seen[here] |= 1 << way;
  seen[beyond] |= 1 << opposite;
  walls[here] |= isWall << way;
  walls[beyond] |= isWall << opposite;
}

void look() {
  note(LEFT, mms.wallLeft());
  note(AHEAD, mms.wallFront());
  note(RIGHT, mms.wallRight());
}

// A search takes an unseen side to be open, and a speed run takes it to be a wall.
bool isOpen(uint8_t cell, uint8_t way, Leg leg) {
  return !(walls[cell] & 1 << way) && (leg != SPEED_RUN || seen[cell] & 1 << way);
}

// Finds each cell's distance from the end of `leg`.
void flood(Leg leg) {
  uint8_t queue[CELLS];
  uint16_t length = 0;
  for (uint16_t &cells : distance) cells = UNREACHED;
  const Mms::Cell *targets = leg == RETURN ? &mms.start : mms.goals;
  for (uint8_t count = leg == RETURN ? 1 : mms.goalCount; length < count; length++) {
    queue[length] = numberOf(targets[length]);
    distance[queue[length]] = 0;
  }
  for (uint16_t next = 0; next < length; next++) {
    uint8_t cell = queue[next];
    for (uint8_t way = 0; way < 4; way++) {
      uint8_t beyond = cell + STEP[way];
      if (isOpen(cell, way, leg) && distance[beyond] == UNREACHED) {
        distance[beyond] = distance[cell] + 1;
        queue[length++] = beyond;
      }
    }
  }
}

// The turn towards a cell that is nearer to the end of `leg`, or -1 if there is none.
int8_t choose(Leg leg) {
  const Turn preferred[] = {AHEAD, RIGHT, LEFT, BACK};
  for (Turn turn : preferred) {
    uint8_t way = (heading + turn) % 4;
    if (isOpen(here, way, leg) && distance[here + STEP[way]] < distance[here]) return turn;
  }
  return -1;
}

// Turns, and advances one cell. False if the mouse hit a wall, or if the run is over.
bool step(uint8_t turn) {
  if (turn == LEFT) mms.turnLeft();
  if (turn == RIGHT || turn == BACK) mms.turnRight();
  if (turn == BACK) mms.turnRight();
  heading = (heading + turn) % 4;
  // A start inside the maze has a side behind the mouse that look() has not seen.
  if (!(seen[here] & 1 << heading)) {
    look();
    return !mms.isOver();
  }
  if (!mms.moveForward()) return false;
  here += STEP[heading];
  look();
  return true;
}

// Drives to the end of `leg`, and says whether it arrived.
bool drive(Leg leg) {
  flood(leg);
  while (distance[here] > 0) {
    // A flood takes longer than a move, so it waits until a new wall blocks the way.
    if (choose(leg) < 0) flood(leg);
    int8_t turn = choose(leg);
    if (turn < 0 || !step(turn)) return false;
  }
  return true;
}

void setup() { mms.begin(115200); }

void loop() {
  mms.awaitRun();
  if (mms.width > SIDE || mms.height > SIDE) {
    mms.log("the maze is larger than 16 by 16");
    return;
  }
  forgetMaze();
  look();
  if (drive(SEARCH) && drive(RETURN)) drive(SPEED_RUN);
}

#ifndef ARDUINO
int main() {
  setup();
  for (;;) loop();
}
#endif
