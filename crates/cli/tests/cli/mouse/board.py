"""A board on a pseudo-terminal, with a shell script as its firmware.

    board.py resets|runs-on SCRIPT

It prints the port's path, and then "opened" each time the port is opened. The cable is pulled
when the script exits.
"""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import tty


def boot() -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    return subprocess.Popen(["sh", "-c", sys.argv[2]], bufsize=0, stdin=pipe, stdout=pipe)


def main() -> None:
    line, port = os.openpty()
    tty.setraw(port)
    # Packet mode reports the flush with which `maze` opens a port. A hang-up could be missed.
    fcntl.ioctl(line, termios.TIOCPKT, struct.pack("i", 1))
    print(os.ttyname(port), flush=True)
    firmware = boot()
    while True:
        assert firmware.stdin
        assert firmware.stdout
        if line not in select.select([line, firmware.stdout.fileno()], [], [])[0]:
            output = firmware.stdout.read(4096)
            if not output:
                os.close(line)
                # `port` stays open, or another test's board could get its name and be opened too.
                signal.pause()
            os.write(line, output)
        elif (packet := os.read(line, 4096))[0] == termios.TIOCPKT_DATA:
            firmware.stdin.write(packet[1:])
        elif packet[0] & termios.TIOCPKT_FLUSHREAD:
            print("opened", flush=True)
            if sys.argv[1] == "resets":
                firmware.kill()
                firmware = boot()


if __name__ == "__main__":
    main()
