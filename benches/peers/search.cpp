// What a contestant writes for BOJ 12094: a depth-first search with the usual cuts. Reads square
// boards (the size, then the rows), and prints the largest tile of each within argv[1] swipes.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

constexpr int MAX_SIDE = 20;

struct State {
    std::array<unsigned char, MAX_SIDE * MAX_SIDE> exponents{};  // 0 is an empty cell
    std::array<short, 40> tiles{};                               // by exponent
};

enum class Change { None, Slid, Merged };

struct Search {
    int side = 0;
    int record = 0;

    Change swipe(const State &before, State &after, bool vertical, bool backward) {
        const int forward = vertical ? side : 1, stride = backward ? -forward : forward;
        bool merged = false;
        after.exponents.fill(0);
        after.tiles = before.tiles;
        for (int line = 0; line < side; line++) {
            int read = (vertical ? line : line * side) + (backward ? (side - 1) * forward : 0);
            int write = read, waiting = 0;
            for (int count = side; count--; read += stride) {
                const int tile = before.exponents[read];
                if (tile == 0) continue;
                if (tile != waiting) {
                    after.exponents[write] = waiting = tile;
                    write += stride;
                    continue;
                }
                after.exponents[write - stride]++;
                after.tiles[tile] -= 2;
                after.tiles[tile + 1]++;
                record = std::max(record, tile + 1);
                waiting = 0;
                merged = true;
            }
        }
        if (merged) return Change::Merged;
        return after.exponents == before.exponents ? Change::None : Change::Slid;
    }

    // Only tiles that are large enough can become part of a new record in the swipes left.
    bool can_beat_record(const State &state, int swipes) const {
        long long total = 0;
        for (int exponent = record; exponent > 0 && exponent > record - swipes; exponent--)
            total += static_cast<long long>(state.tiles[exponent]) << exponent;
        return total >= 2LL << record;
    }

    // After a swipe that merged nothing, another along the same axis gives nothing new.
    void explore(const State &state, int swipes, int spent_axis) {
        State next;
        for (int axis : {0, 1}) {
            if (axis == spent_axis) continue;
            for (bool backward : {false, true}) {
                if (!can_beat_record(state, swipes)) return;
                const Change change = swipe(state, next, axis, backward);
                if (change != Change::None)
                    explore(next, swipes - 1, change == Change::Slid ? axis : -1);
            }
        }
    }
};

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    for (Search search; std::scanf("%d", &search.side) == 1; search.record = 0) {
        State start;
        for (int cell = 0; cell < search.side * search.side; cell++) {
            int value = 0;
            if (std::scanf("%d", &value) != 1) return 2;
            const int exponent = value ? __builtin_ctz(value) : 0;
            start.exponents[cell] = exponent;
            start.tiles[exponent]++;
            search.record = std::max(search.record, exponent);
        }
        search.explore(start, std::atoi(argv[1]), -1);
        std::printf("%d\n", search.record ? 1 << search.record : 0);
    }
}
