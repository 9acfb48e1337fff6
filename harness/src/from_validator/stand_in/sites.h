// A site is one call in the validator's source. This file makes its numbers, as its rule says.
#pragma once

#include "pairs.h"
#include "plan.h"

namespace stand_in {

// The values and sizes of the tests after a large first one.
const Number LATER_CAP = 4, LATER_WINDOW = 9;
// No list in an input of 64 MB is longer.
const Number LONGEST_LIST = 32 << 20;

// Where we are in the input. testlib.cpp keeps these up to date.
inline Number line = 0, test = 0;
// The first size of the present test, which a later one may follow.
inline Number first_size = 0;

// What other sites see of a site.
struct Seen {
    Number reads = 0;
    // Its latest number, or the length of its latest text.
    Number latest = 0;
    // The second end of a pair, which an earlier read chose.
    std::optional<Number> promised;
};
inline std::map<Key, Seen> seen;

inline Number value_of(const Extent& extent) {
    Number size = std::clamp<Number>(seen[extent.size].latest, 0, LONGEST_LIST);
    return std::clamp<Number>(size * extent.times + extent.plus, 1, LONGEST_LIST);
}

class Site {
public:
    Rule rule;
    Random random;
    Seen* own = nullptr;

    // Forgets the earlier values if a new list has begun since the last read.
    void begin_read() {
        Number lists = seen[rule.height.size].reads + seen[rule.width.size].reads;
        if ((lists > 0 ? lists : test) != list.number) {
            list = List();
            list.number = lists > 0 ? lists : test;
            list.line = line;
            list.height = value_of(rule.height);
            list.width = value_of(rule.width);
        }
        if (line != list.line) {
            list.row++;
            list.column = 0;
            list.line = line;
        }
    }

    Number number(Number low, Number high) {
        if (auto promised = own->promised) {
            own->promised.reset();
            return std::clamp(*promised, low, high);
        }
        narrow(low, high, rule.least, rule.most);
        for (auto& [relation, other] : rule.relations) {
            Number bound = seen[other].latest;
            if (relation == "AtLeast" || relation == "Same") narrow(low, high, bound, high);
            if (relation == "AtMost" || relation == "Same") narrow(low, high, low, bound);
            if (relation == "Above" && bound < high) narrow(low, high, bound + 1, high);
            if (relation == "Below" && bound > low) narrow(low, high, low, bound - 1);
        }
        // A probe takes every number for a size, to see what follows.
        if (rule.is_size || (plan.task == "Probe" && !rule.shape)) return size(low, high);
        apply_window(low, high);
        if (rule.partner != WHOLE) return first_of_pair(low, high);
        Number value = laid_out(free_value(low, high));
        list.column++;
        return value;
    }

protected:
    // The values that this site has given since its list began.
    struct List {
        Number number = -1, line = 0;
        Offset index = 0, row = 0, column = 0, height = 1, width = 1, previous = 0, sum = 0;
        std::map<Number, Shuffle> unused;
        std::vector<Pair> pairs;
        std::vector<std::vector<Number>> rows;
        std::map<Offset, Number> marks;
    } list;

    // A rule that would leave no value is left for the validator to refuse.
    static void narrow(Number& low, Number& high, Number least, Number most) {
        if (least <= high) low = std::max(low, least);
        if (most >= low) high = std::min(high, most);
    }

    Number size(Number low, Number high) {
        Number cap = rule.cap.value_or(plan.cap);
        if (plan.has_small_later_tests && test > 1) cap = std::min(cap, LATER_CAP);
        if (rule.amount == "Half") cap = std::min(cap, first_size / 2);
        if (rule.amount == "OneFewer") cap = std::min(cap, first_size - 1);
        if (rule.amount == "AsMany") cap = std::min(cap, first_size);
        if (rule.amount == "Tiny") cap = std::min<Number>(cap, 3);
        Number value = std::clamp(cap, low, high);
        if (rule.amount == "Any") value = low + random.up_to(Offset(value) - low);
        if (rule.power_less && value > 0) {
            value = (1LL << (63 - __builtin_clzll(value + *rule.power_less))) - *rule.power_less;
        }
        value -= modulo(value - rule.remainder);
        return value < low ? value + rule.step : value;
    }

    // The shape's next offset. Among many values, the picks of a shape mean the bottom and the top.
    Offset offset(Offset span, Offset zero) {
        auto picked = [&](Offset pick) { return span > 5 && pick > 0 ? span : std::min(pick, span); };
        bool picks_values = rule.role != "Indices" && rule.role != "Kind";
        Offset a = picks_values ? picked(rule.a) : rule.a;
        Offset b = picks_values ? picked(rule.b) : rule.b;
        Offset chosen = 0;
        if (rule.shape && rule.shape != random_shape) {
            chosen = rule.shape({random, span, zero, a, b, list.index, list.row, list.column,
                                 list.height, list.width, list.previous, list.sum});
        } else if (rule.distinct.empty() || rule.distinct == "Words") {
            chosen = random.up_to(span);
        } else {
            Shuffle& unused = list.unused[rule.distinct == "InLine" ? line : seen[rule.group_by].latest];
            Number rounds = unused.rounds;
            chosen = unused.next(span, random);
            times_run_out += unused.rounds - rounds;
        }
        // The wall is two cells thick, since some mazes let you break one.
        Offset to_goal = list.height - 1 - list.row + list.width - 1 - list.column;
        if (rule.is_shut && (to_goal == 1 || to_goal == 2)) chosen = b;
        list.previous = std::min(chosen, span);
        list.sum += list.previous;
        list.index++;
        return list.previous;
    }

    // Gives `value`, unless the grid's layout or a mark has another one for this cell.
    Number laid_out(Number value) {
        if (rule.layout.empty() && rule.marks.empty()) return value;
        if (list.row == 0 && list.column == 0) place_marks();
        if (is_fixed()) value = rule.fixed;
        if (rule.layout == "Symmetric") {
            list.rows.resize(list.row + 1);
            if (list.column < list.row && list.row < list.rows[list.column].size()) {
                value = list.rows[list.column][list.row];
            }
            list.rows[list.row].push_back(value);
        }
        auto mark = list.marks.find(list.row * list.width + list.column);
        return mark == list.marks.end() ? value : mark->second;
    }

private:
    static inline const Shape random_shape = shape_named("Random");

    Number modulo(Number value) const { return (value % rule.step + rule.step) % rule.step; }

    // Keeps only the values near zero, or near the top, so that ties are common.
    void apply_window(Number& low, Number& high) const {
        Offset window = plan.has_small_later_tests && test > 1 ? LATER_WINDOW : plan.window;
        if (window == 0 || rule.role == "Indices" || rule.role == "Pairs") return;
        if (rule.distinct == "InList" || rule.distinct == "InLine") window += list.height * list.width;
        window *= rule.step;
        Number middle = plan.window_is_at_top ? high : std::clamp<Number>(0, low, high);
        if (Offset(middle) - low > window) low = middle - window;
        if (Offset(high) - middle > window) high = middle + window;
    }

    Number free_value(Number low, Number high) {
        if (!rule.among.empty()) return std::clamp(rule.among[offset(rule.among.size() - 1, 0)], low, high);
        narrow(low, high, low + modulo(rule.remainder - modulo(low)), high);
        Offset step = rule.step;
        Offset zero = Offset(std::clamp<Number>(0, low, high)) - low;
        Number value = low + step * offset((Offset(high) - low) / step, zero / step);
        bool is_unwanted = value == rule.never;
        for (auto& [relation, other] : rule.relations) {
            is_unwanted |= relation == "Unlike" && value == seen[other].latest;
        }
        if (!is_unwanted || Offset(high) - low < step) return value;
        return Offset(high) - value >= step ? value + step : value - step;
    }

    Number first_of_pair(Number low, Number high) {
        Offset vertices = std::min<Offset>(Offset(high) - low, LLONG_MAX) + 1 + rule.more_vertices;
        if (list.index % std::max<size_t>(list.pairs.size(), 1) == 0) {
            Offset count = std::min<Offset>(list.height * list.width, LONGEST_LIST / 2);
            list.pairs = Pairs(rule.pairs, vertices, count, random).list;
            times_run_out += Pairs::times_full(vertices, count);
        }
        auto [first, second] = list.pairs[list.index++ % list.pairs.size()];
        if (rule.order == (first > second ? "Up" : "Down")) std::swap(first, second);
        seen[rule.partner].promised = low + second;
        return std::min<Number>(low + first, high);
    }

    bool is_fixed() const {
        bool is_last_row = list.row + 1 == list.height;
        bool is_last_column = list.column + 1 == list.width;
        bool is_first = list.row == 0 && list.column == 0;
        if (rule.layout == "FirstCell") return is_first;
        if (rule.layout == "FirstColumn") return list.column == 0;
        if (rule.layout == "Corners") return is_first || (is_last_row && is_last_column);
        if (rule.layout == "Border") return list.row == 0 || list.column == 0 || is_last_row || is_last_column;
        return !rule.layout.empty() && list.row == list.column;
    }

    // Each mark, such as a maze's start, goes in one cell. In a shaped grid they go in the corners.
    void place_marks() {
        Offset edge = rule.layout == "Border" && list.height > 2 && list.width > 2;
        Offset width = list.width - 2 * edge;
        Offset last = (list.height - 2 * edge) * width - 1;
        Shuffle places;
        for (Offset index = 0; index < rule.marks.size(); index++) {
            Offset place = index % 2 == 0 ? index / 2 : last - index / 2;
            if (!rule.shape || rule.shape == random_shape) place = places.next(last, random);
            list.marks[(place / width + edge) * list.width + place % width + edge] = rule.marks[index];
        }
    }
};

}  // namespace stand_in
