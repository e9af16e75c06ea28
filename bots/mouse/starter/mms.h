// Simulated walls and motors for a micromouse, from `maze` or from the mms simulator.
//
// On an Arduino it talks through Serial, and on a desktop through standard input and output. Make
// one Mms, and call it from your own sensor and motor functions.
//
// A cell takes one round trip: a turn does not wait for its reply, and a move is sent together
// with the questions about the walls of the next cell.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#ifdef ARDUINO
#include <Arduino.h>
#else
#include <stdio.h>
#endif

class Mms {
 public:
  struct Cell {
    uint8_t x, y;
  };
  static const uint8_t MAX_GOALS = 9;

  // awaitRun sets these. The mouse starts facing north.
  uint8_t width = 0, height = 0, goalCount = 0;
  Cell start = {0, 0}, goals[MAX_GOALS] = {};

  // Ends the last run, and waits until the mouse stands in a new maze. mms has only one run.
  void awaitRun() {
    if (width == 0 && beginInMms()) return;
    lineStart_ = "\n";
    do {
      // The reply is "walls X Y". On a block maze, getGoals ends the run with an explanation.
      ask("nextRun");
      isOver_ = replyIs("over");
      if (isOver_) continue;
      readCells(reply_ + strcspn(reply_, " "), &start, 1);
      goalCount = readCells(ask("getGoals"), goals, MAX_GOALS);
      readSize();
    } while (isOver_);
  }

  // Whether the run has ended. Every loop that drives the mouse, or waits, must then stop.
  bool isOver() {
    // What has arrived is the reply to a turn, or an "over" that `maze` sent unasked.
    while (hasInput()) {
      readLine();
      if (unreadTurns_ > 0) unreadTurns_--;
    }
    return isOver_;
  }

  bool wallLeft() { return wall(LEFT_WALL); }
  bool wallFront() { return wall(FRONT_WALL); }
  bool wallRight() { return wall(RIGHT_WALL); }
  void turnLeft() { turn("turnLeft"); }
  void turnRight() { turn("turnRight"); }

  // Advances one cell. False if the mouse hit a wall, or if the run is over.
  bool moveForward() {
    send("moveForward");
    askWalls();
    receive();
    bool hasMoved = replyIs("ack");
    receiveWalls();
    return hasMoved;
  }

  // Sends any other command that has a reply, such as "wasReset", and returns the reply.
  const char *ask(const char *command) {
    unusedWalls_ = 0;
    send(command);
    receive();
    return reply_;
  }

  // Sends a command that has no reply, such as "setColor 0 0 G".
  void send(const char *command) {
    write(lineStart_);
    write(command);
    write("\n");
  }

#ifdef ARDUINO
  // The first line ends any boot noise, and shows in the output if the board restarts in a run.
  void begin(unsigned long baud) {
    Serial.begin(baud);
    log("started");
  }

  void log(const char *text) {
    write(lineStart_);
    write("log ");
    write(text);
    write("\n");
  }

 private:
  // A board has no environment, but `maze` answers its first question with "over".
  static bool mayBeMms() { return true; }
  static void write(const char *text) { Serial.print(text); }
  static bool hasInput() { return Serial.available() > 0; }

  static char read() {
    while (!Serial.available()) yield();
    return Serial.read();
  }
#else
  void begin(unsigned long) {}
  void log(const char *text) { fprintf(stderr, "%s\n", text); }

 private:
  static bool mayBeMms() { return getenv("MAZE_KIND") == nullptr; }
  static void write(const char *text) { fputs(text, stdout); }
  // A program gets nothing unasked, since `maze` can end it.
  static bool hasInput() { return false; }

  static char read() {
    fflush(stdout);
    int byte = getchar();
    if (byte == EOF) exit(0);
    return byte;
  }
#endif

  enum Wall : uint8_t { LEFT_WALL = 1, FRONT_WALL = 2, RIGHT_WALL = 4, ALL_WALLS = 7 };
  // The replies to this many turns and a move fit in the 64 bytes that an Arduino buffers.
  static const uint8_t MAX_UNREAD_TURNS = 4;

  // Under `maze`, a line feed ends any debug text before a command. A relay to mms would hang on it.
  const char *lineStart_ = "";
  char reply_[6 * MAX_GOALS + 1] = "";
  uint8_t unreadTurns_ = 0, walls_ = 0, unusedWalls_ = 0;
  bool isOver_ = false;

  // mms has neither nextRun nor getGoals, and its goal is the centre. False under `maze`.
  bool beginInMms() {
    if (!mayBeMms()) return false;
    readSize();
    if (isOver_) return false;
    for (uint8_t x = (width - 1) / 2; x <= width / 2; x++) {
      for (uint8_t y = (height - 1) / 2; y <= height / 2; y++) goals[goalCount++] = {x, y};
    }
    return true;
  }

  void readSize() {
    width = atoi(ask("mazeWidth"));
    if (!isOver_) height = atoi(ask("mazeHeight"));
  }

  // Reads up to `most` pairs of numbers, and returns how many there were.
  static uint8_t readCells(const char *text, Cell *cells, uint8_t most) {
    uint8_t count = 0;
    for (char *rest; count < most && *text >= ' ' && *text <= '9'; text = rest) {
      cells[count].x = strtol(text, &rest, 10);
      cells[count++].y = strtol(rest, &rest, 10);
    }
    return count;
  }

  // Each answer is used once, so asking twice reads the sensor twice.
  bool wall(Wall side) {
    if (!(unusedWalls_ & side)) {
      askWalls();
      receiveWalls();
    }
    unusedWalls_ &= ~side;
    return walls_ & side;
  }

  void askWalls() { send("wallLeft\nwallFront\nwallRight"); }

  void receiveWalls() {
    walls_ = 0;
    for (uint8_t side = LEFT_WALL; side <= RIGHT_WALL; side *= 2) {
      receive();
      if (replyIs("true")) walls_ |= side;
    }
    unusedWalls_ = ALL_WALLS;
  }

  void turn(const char *command) {
    unusedWalls_ = 0;
    send(command);
    if (unreadTurns_ < MAX_UNREAD_TURNS) {
      unreadTurns_++;
    } else {
      receive();
    }
  }

  // Reads the next reply after those of the turns.
  void receive() {
    for (; unreadTurns_ > 0; unreadTurns_--) readLine();
    readLine();
  }

  void readLine() {
    uint8_t length = 0;
    for (char byte = read(); byte != '\n'; byte = read()) {
      if (byte != '\r' && length < sizeof reply_ - 1) reply_[length++] = byte;
    }
    reply_[length] = '\0';
    if (replyIs("over")) isOver_ = true;
  }

  bool replyIs(const char *word) const { return strcmp(reply_, word) == 0; }
};
