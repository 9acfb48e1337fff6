// The shapes of lists, kinds, words and grids. shape.rs says which role gets which.
//
// A shape gives one cell's offset, from 0 to `span`. For a text, that picks a letter.
#pragma once

#include <algorithm>
#include <string>

#include "random.h"

namespace stand_in {

struct Cell {
    Random& random;
    Offset span;
    // The offset of the value that is nearest to 0.
    Offset zero;
    // The two values that the plan has picked, such as a maze's floor and its wall.
    Offset a, b;
    Offset index, row, column, height, width;
    // The offset of the cell before this one, and the sum of all earlier offsets.
    Offset previous, sum;

    Offset count() const { return height * width; }
    Offset any() const { return random.up_to(span); }
    bool is_first_half() const { return 2 * index < count(); }
    // The value at `step` of `steps` on the way from the bottom to the top.
    Offset ramp(Offset step, Offset steps) const {
        if (step >= steps) return span;
        if (span < steps - 1) return (span + 1) * step / steps;
        Offset slot = std::max<Offset>(span / steps, 1);
        return slot * step + random.up_to(slot - 1);
    }
    Offset from_a_to_b(Offset step, Offset steps) const {
        return a < b ? ramp(step, steps) : span - ramp(step, steps);
    }
};

inline Offset near_an_end(const Cell& c) {
    Offset distance = c.random.one_in(3) && c.span > 0;
    return c.random.one_in(7) ? c.zero : c.random.one_in(2) ? distance : c.span - distance;
}

// Short numbers come as often as long ones.
inline Offset any_magnitude(const Cell& c) {
    Offset most = c.span;
    for (Offset bits = c.random.up_to(63 - __builtin_clzll(c.span | 1)); bits > 0; bits--) most /= 2;
    Offset size = c.random.up_to(most);
    return size <= c.zero && c.random.one_in(2) ? c.zero - size : c.zero + size;
}

// The first letter opens a bracket, and the second closes one.
inline Offset balanced(const Cell& c) {
    Offset depth = c.index - 2 * c.sum;
    return depth > 0 && (depth >= c.count() - c.index || c.random.one_in(2));
}

// Every other row is a wall, with a gap at one end and then at the other.
inline Offset corridor(const Cell& c) {
    bool is_gap = c.column == (c.row % 4 == 1 ? c.width - 1 : 0);
    return c.row % 2 == 0 || is_gap || c.row + 1 == c.height ? c.a : c.b;
}

inline Offset snake(const Cell& c) {
    Offset along = c.row % 2 == 0 ? c.column : c.width - 1 - c.column;
    return c.from_a_to_b(c.row * c.width + along, c.count());
}

// Each vertex's parent. The first one is the root, whose mark is `a` below the lowest vertex.
// With no such mark, the list begins with the second vertex.
inline Offset parent(const Cell& c, bool is_chain) {
    if (c.a > 0 && c.index == 0) return 0;
    Offset latest = c.index - (c.a > 0);
    return c.a + (is_chain ? latest : c.random.up_to(latest));
}

using Shape = Offset (*)(const Cell&);

#define SHAPE(name, offset) \
    if (wanted == name) return [](const Cell& c) -> Offset { return offset; }

inline Shape shape_named(const std::string& wanted) {
    // Values.
    SHAPE("Random", c.any());
    SHAPE("Top", c.span);
    SHAPE("Bottom", 0);
    SHAPE("Middle", c.span / 2);
    SHAPE("Equal", c.index > 0 ? c.previous : c.any());
    SHAPE("Columns", c.span / 2 + (c.index <= c.span ? 0 : c.index / (c.span + 1)));
    SHAPE("NearTop", c.span - c.random.up_to(std::min(c.span, c.span / 50 + 2)));
    SHAPE("Rising", c.ramp(c.index, c.count()));
    SHAPE("Falling", c.span - c.ramp(c.index, c.count()));
    SHAPE("Counting", c.index <= c.span ? c.index : c.index % (c.span + 1));
    SHAPE("CountingDown", c.span - std::min(c.index, c.span));
    SHAPE("Few", std::min(c.zero, c.span - std::min<Offset>(c.span, 2)) + c.random.up_to(2));
    SHAPE("Extremes", near_an_end(c));
    SHAPE("Magnitudes", any_magnitude(c));
    SHAPE("Peak", c.ramp(c.is_first_half() ? 2 * c.index : 2 * (c.count() - c.index) - 1, c.count()));
    SHAPE("Drain", c.is_first_half() ? c.any() : c.zero);
    // Indices.
    SHAPE("Next", c.index + 1);
    SHAPE("Ring", c.index < c.span ? c.index + 1 : 0);
    SHAPE("Parent", parent(c, false));
    SHAPE("Chain", parent(c, true));
    // Kinds and words.
    SHAPE("Only", c.a);
    SHAPE("Without", (c.a + 1 + c.random.up_to(std::max<Offset>(c.span, 1) - 1)) % (c.span + 1));
    SHAPE("Halves", c.is_first_half() ? c.a : c.b);
    SHAPE("Period", c.index % 2 == 0 ? c.a : c.b);
    SHAPE("OtherFirst", c.index == 0 ? c.b : c.a);
    SHAPE("OtherLast", c.index + 1 == c.count() ? c.b : c.a);
    SHAPE("TwoLetters", c.random.one_in(2) ? c.a : c.b);
    SHAPE("Balanced", balanced(c));
    // Grids.
    SHAPE("Open", c.a);
    SHAPE("Scattered", c.random.one_in(5) ? c.b : c.a);
    SHAPE("Corridor", corridor(c));
    SHAPE("Slope", c.from_a_to_b(c.row + c.column, c.height + c.width - 1));
    SHAPE("Stripes", c.row + c.column <= c.span ? c.row + c.column : (c.row + c.column) % (c.span + 1));
    SHAPE("Snake", snake(c));
    return nullptr;
}

#undef SHAPE

}  // namespace stand_in
