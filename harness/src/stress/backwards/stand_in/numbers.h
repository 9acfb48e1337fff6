// Chooses one site's next number, in the mode that its rule names. Letters are numbers too.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <unordered_map>

#include "plan.h"

// SplitMix64. Unlike the distributions of <random>, it gives the same numbers on every system.
struct Random {
    Key state = 0;

    Key next() {
        Key bits = state += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }
    Key up_to(Key most) { return most + 1 == 0 ? next() : next() % (most + 1); }
    Number between(Number low, Number high) { return low + up_to(Key(high) - Key(low)); }
    bool coin() { return next() & 1; }
    template <class List> auto pick(const List& list) { return list[up_to(list.size() - 1)]; }
};
inline Random random_source;

// Deals the numbers from 0 to `span` in a random order. Only the places that were swapped are stored.
class Shuffle {
public:
    Key next(Key span) {
        if (dealt > span) return random_source.up_to(span);
        Key place = dealt + random_source.up_to(span - dealt);
        Key chosen = at(place);
        swapped[place] = at(dealt++);
        return chosen;
    }

private:
    Key dealt = 0;
    std::unordered_map<Key, Key> swapped;
    Key at(Key place) { return swapped.count(place) ? swapped[place] : place; }
};

// What a read asks for, and what is known about its surroundings.
struct Request {
    Number low, high;
    // About how many values the list will have.
    Number expected;
    // The latest value of the site that the rule refers to.
    Number other;
};

// The values that one site has given in its present list, line or test.
class Sequence {
public:
    Number index = 0;
    // An edge or an interval is chosen whole. This is the value for a read that comes later.
    std::optional<Number> partner;

    Number next(const Rule& rule, const Request& request) {
        partner.reset();
        previous = std::clamp(choose(rule, request), request.low, request.high);
        index++;
        return previous;
    }

private:
    Number previous = 0;
    Shuffle unused;
    std::map<Number, Shuffle> unused_in_row;
    std::set<std::pair<Number, Number>> pairs;

    Number choose(const Rule& rule, const Request& request) {
        Random& random = random_source;
        const auto [low, high, expected, other] = request;
        // Unsigned, since the width of a range of 64-bit numbers does not fit in a signed one.
        const Key span = Key(high) - Key(low);
        const Number simplest = std::clamp<Number>(0, low, high);
        const std::vector<Number>& known = rule.known_numbers;
        switch (rule.mode) {
        case Mode::Top: return high;
        case Mode::Bottom: return low;
        case Mode::Equal: return index > 0 ? previous : random.between(low, high);
        case Mode::Rising: return low + place_in_order(span, expected);
        case Mode::Falling: return high - place_in_order(span, expected);
        case Mode::Sorted: {
            Number from = index > 0 ? previous : low;
            return from + random.up_to(std::min(Key(high) - Key(from), span / expected + 1));
        }
        case Mode::Counting: return low + (index + rule.variant % 2) % std::max(span + 1, Key(1));
        case Mode::Distinct: return low + unused.next(span);
        case Mode::NewCell: return low + unused_in_row[other].next(span);
        case Mode::Few: return simplest == high ? high - random.up_to(2) : simplest + random.up_to(2);
        case Mode::Extremes:
            return random.pick(std::vector<Number>{low, low, high, high, low + (span > 0),
                                                   high - (span > 0), simplest});
        case Mode::NearTop:
            return high - std::min(span, rule.is_size ? Key(1) : random.up_to(span / 50 + 2));
        case Mode::Magnitudes: {
            Key most = span >> random.up_to(Key(std::log2(double(span) + 1)) % 64);
            Number size = random.up_to(std::min(most, Key(high) - Key(simplest)));
            return low < 0 && random.coin() ? simplest - size : simplest + size;
        }
        case Mode::Positive: return random.between(std::min(simplest + 1, high), high);
        case Mode::PowerOfTwo: {
            Number power = 1;
            while (power <= high / 2) power *= 2;
            return power - rule.variant % 2;
        }
        case Mode::Known: return known.empty() ? low : random.pick(known);
        case Mode::Replay: return known.empty() ? low : known[index % known.size()];
        case Mode::Same: return other;
        case Mode::Below:
        case Mode::AtMost: {
            Number most = std::clamp(other - (rule.mode == Mode::Below), low, high);
            return rule.is_size ? most : random.between(low, most);
        }
        case Mode::Above:
        case Mode::AtLeast: {
            Number least = std::clamp(other + (rule.mode == Mode::Above), low, high);
            return rule.is_size ? high : random.between(least, high);
        }
        case Mode::Unlike: return any_but(other, request);
        case Mode::NewPair: {
            Number value = any_but(other, request);
            for (int tries = 0; tries < 200 && !pairs.insert({other, value}).second; tries++) {
                value = any_but(other, request);
            }
            return value;
        }
        case Mode::Interval:
        case Mode::BackwardInterval: {
            Number first = random.between(low, high);
            Number second = any_but(first, request);
            if ((first > second) == (rule.mode == Mode::Interval)) std::swap(first, second);
            partner = second;
            return first;
        }
        case Mode::Parent:
            // In one variant the list begins with the root, whose parent is the lowest value.
            if (rule.variant % 2 == 0) return low + random.up_to(index);
            return index == 0 ? low : low + 1 + random.up_to(index - 1);
        case Mode::Path:
        case Mode::Star:
        case Mode::BinaryTree:
        case Mode::Tree:
        case Mode::Graph: return low + edge(rule, low, std::min(span, Key(1) << 31) + 1);
        default: return random.between(low, high);
        }
    }

    Number any_but(Number unwanted, const Request& request) {
        if (request.low == request.high) return request.low;
        Number value = random_source.between(request.low, request.high - 1);
        return value >= unwanted && unwanted >= request.low ? value + 1 : value;
    }

    // Cuts the range into a slot for each value. The values differ if the range has room.
    Key place_in_order(Key span, Number expected) {
        if (index >= expected) return span;
        if (span < Key(expected) - 1) return (span + 1) * index / expected;
        Key slot = std::max(span / expected, Key(1));
        return slot * index + random_source.up_to(slot - 1);
    }

    // Gives an edge's first vertex, counted from 0. The first edges make a tree, so the graph is
    // connected. No edge is a loop, and none comes twice while there is room.
    Number edge(const Rule& rule, Number low, Number vertices) {
        Random& random = random_source;
        // Some validators read `a` up to n - 1, and then `b` above it.
        if (rule.variant == 3 || vertices == 1) vertices++;
        Number from = 0;
        Number to = index + 1;
        if (to < vertices && rule.mode != Mode::Graph) {
            if (rule.mode == Mode::Path) from = to - 1;
            if (rule.mode == Mode::BinaryTree) from = (to - 1) / 2;
            if (rule.mode == Mode::Tree) from = random.up_to(to - 1);
            pairs.insert({from, to});
        } else {
            // Once every pair is taken, the pairs come again the other way round.
            Number room = vertices * (vertices - 1) / 2;
            if (index % room == 0) {
                pairs.clear();
                unused = Shuffle();
            }
            do {
                Key cell = unused.next(vertices * vertices - 1);
                from = cell / vertices;
                to = cell % vertices;
            } while (from >= to || pairs.count({from, to}));
            if (index / room % 2 == 1) std::swap(from, to);
        }
        if (rule.variant == 1 || (rule.variant == 2 && random.coin())) std::swap(from, to);
        partner = low + to;
        return from;
    }
};
