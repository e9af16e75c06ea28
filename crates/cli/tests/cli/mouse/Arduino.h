// As much of an Arduino as mms.h needs, with standard input and output as the serial port.
#pragma once

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

inline void yield() { usleep(200); }

struct {
  void begin(unsigned long) {}
  void print(const char *text) { write(STDOUT_FILENO, text, strlen(text)); }

  int available() {
    pollfd input = {STDIN_FILENO, POLLIN, 0};
    return poll(&input, 1, 0);
  }

  int read() {
    char byte;
    if (::read(STDIN_FILENO, &byte, 1) != 1) exit(0);
    return byte;
  }
} Serial;
