/* A Labyrinth bot to copy: it ends each turn as near to its goal as it can.
 *
 *     c++ -std=c++17 -O2 -o starter starter.cpp
 *     maze labyrinth check --bot mine=./starter
 *     maze labyrinth match --bot mine=./starter --bot riemann
 *
 * Standard output is for replies alone: print anything else to std::cerr. To need no library, it
 * finds its fields by name in the JSON as `maze` writes it.
 */
#include <algorithm>
#include <climits>
#include <iostream>
#include <string>
#include <vector>

using std::string, std::to_string, std::vector;

// Counter-clockwise. A tile has the bit 1 << side for each side on which it is open.
const string SIDES[] = {"UP", "LEFT", "DOWN", "RIGHT"};
const string TILES[] = {"", "", "", "┘", "", "│", "┐", "┤", "", "└", "─", "┴", "┌", "├", "┬", "┼"};

struct Coordinate { int row, column; };

// A place is row * columns + column.
int rows, columns;

string between(const string &text, const string &before, const string &after) {
    size_t start = text.find(before) + before.size();
    return text.substr(start, text.find(after, start) - start);
}

Coordinate coordinate(const string &json) {
    return {stoi(between(json, "\"row#\":", ",")), stoi(between(json, "\"column#\":", "}"))};
}

// The tiles whose symbols are in `text`. Each is three bytes of UTF-8, and the first is 0xe2.
vector<int> tiles(const string &text) {
    vector<int> found;
    for (size_t at = 0; (at = text.find('\xe2', at)) != string::npos; at += 3)
        found.push_back(std::find(TILES, TILES + 16, text.substr(at, 3)) - TILES);
    return found;
}

// The neighbour on one side, or -1 off the board.
int beyond(int place, int side) {
    int row = place / columns + (side == 2) - (side == 0);
    int column = place % columns + (side == 3) - (side == 1);
    return row < 0 || row >= rows || column < 0 || column >= columns ? -1 : row * columns + column;
}

// The places that corridors join to `start`, which is the first of them.
vector<int> reachable(vector<int> board, int start) {
    vector<int> found = {start};
    const int FOUND = 16;
    board[start] |= FOUND;
    for (size_t i = 0; i < found.size(); i++)
        for (int side = 0; side < 4; side++) {
            int next = board[found[i]] >> side & 1 ? beyond(found[i], side) : -1;
            if (next < 0 || board[next] & FOUND || !(board[next] >> (side ^ 2) & 1)) continue;
            board[next] |= FOUND;
            found.push_back(next);
        }
    return found;
}

// The reply to take-turn. This is the part to improve.
string choose(const string &call, Coordinate goal) {
    string grid = between(call, "\"connectors\":", "]]"), last = between(call, "\"last\":", "]");
    vector<int> board = tiles(grid);
    rows = std::count(grid.begin(), grid.end(), ']') + 1;
    columns = board.size() / rows;
    int spare = tiles(between(call, "\"tilekey\":", ","))[0];
    Coordinate current = coordinate(between(call, "\"current\":", "}"));
    int avatar = current.row * columns + current.column;

    string best = "\"PASS\"";
    int least = INT_MAX;
    for (int side = 0; side < 4; side++)
        for (int index = 0; index < (side % 2 ? rows : columns); index += 2) {
            auto slide = [&](int to) { return "[" + to_string(index) + ",\"" + SIDES[to] + "\""; };
            if (last == slide(side ^ 2)) continue; // That would undo the last slide.
            // Tiles move towards `side`, and the spare goes in at the far end of the line.
            vector<int> after = board;
            int end = side % 2 ? index * columns : index, start = avatar;
            while (beyond(end, side) >= 0) end = beyond(end, side);
            bool is_pushed_off = avatar == end;
            for (int next; (next = beyond(end, side ^ 2)) >= 0; end = next) {
                after[end] = board[next];
                if (avatar == next) start = end;
            }
            if (is_pushed_off) start = end;
            for (int turns = 0; turns < 4; turns++) {
                after[end] = (spare << turns | spare >> (4 - turns)) & 15;
                for (int place : reachable(after, start)) {
                    int row = place / columns, column = place % columns;
                    int down = row - goal.row, across = column - goal.column;
                    int distance = down * down + across * across;
                    if (place == start || distance >= least) continue;
                    least = distance;
                    best = slide(side) + "," + to_string(90 * turns) + ",{\"row#\":" + to_string(row) +
                           ",\"column#\":" + to_string(column) + "}]";
                    if (distance == 0) return best;
                }
            }
        }
    return best;
}

int main() {
    std::ios::sync_with_stdio(false);
    Coordinate goal = {0, 0};
    for (string call; getline(std::cin, call);) {
        string method = between(call, "\"", "\"");
        if (method == "setup") goal = coordinate(call.substr(call.rfind('{')));
        // "again" keeps this process for the next game, so remember nothing of the last one.
        string reply = method == "setup" ? "\"void\"" : method == "win" ? "\"again\"" : choose(call, goal);
        std::cout << reply << std::endl;
    }
}
