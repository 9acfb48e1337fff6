// Random numbers that are the same on every system, unlike the distributions of <random>.
#pragma once

#include <unordered_map>

namespace stand_in {

using Number = long long;
// A distance from the lowest value of a range. It is unsigned, since a range can be 2^64 wide.
using Offset = unsigned long long;

// SplitMix64.
struct Random {
    Offset state = 0;

    Offset next() {
        Offset bits = state += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }
    Offset up_to(Offset most) { return most + 1 == 0 ? next() : next() % (most + 1); }
    bool one_in(Offset times) { return next() % times == 0; }
};

// Deals the numbers from 0 to `span` in a random order, and then again.
class Shuffle {
public:
    // How often it has dealt them all.
    Number rounds = 0;

    Offset next(Offset span, Random& random) {
        if (dealt > span) {
            swapped.clear();
            dealt = 0;
            rounds++;
        }
        Offset place = dealt + random.up_to(span - dealt);
        Offset chosen = at(place);
        swapped[place] = at(dealt++);
        return chosen;
    }

private:
    Offset dealt = 0;
    // Only the places that were swapped are stored.
    std::unordered_map<Offset, Offset> swapped;

    Offset at(Offset place) const {
        auto found = swapped.find(place);
        return found == swapped.end() ? place : found->second;
    }
};

// How often values that must differ have run out, so that one came twice.
inline Number times_run_out = 0;

}  // namespace stand_in
