// The plan: how each site chooses its values. plan.rs writes it, and explains each field.
#pragma once

#include <iostream>
#include <map>
#include <string>
#include <vector>

using Number = long long;
// Names a site: a digest of the place of the call, and of the name that the validator gives it.
using Key = unsigned long long;

// These lists are in the same order as in plan.rs.
enum class Mode {
    Random, Top, Bottom, Equal, Rising, Falling, Sorted, Counting, Distinct, Few, Extremes, NearTop,
    Magnitudes, Positive, PowerOfTwo, Known, Replay, Below, AtMost, Same, AtLeast, Above, Unlike,
    NewPair, NewCell, Interval, BackwardInterval, Parent, Path, Star, BinaryTree, Tree, Graph,
    Brackets
};
enum class Scope { List, Line, Test };
enum class Length { Top, Random, Known, Same, Twice };
enum class Layout { Plain, Corners, Border, Diagonal, Symmetric };

struct Rule {
    Mode mode = Mode::Random;
    Key other = 0;
    Number variant = 0;
    Scope scope = Scope::List;
    bool is_size = false;
    Number cap = 0;
    Length length = Length::Top;
    Key length_from = 0;
    bool uses_known_letters = false;
    Layout layout = Layout::Plain;
    bool places_marks = false;
    // What the site read in the known inputs. For a text site, the numbers are its letters.
    std::vector<Number> known_numbers;
    std::vector<Number> marks;
    std::vector<std::string> known_words;
};

struct Plan {
    // Whether to read the input that follows the plan, as testlib would, and report each value.
    bool learns = false;
    bool ignores_checks = false;
    Key seed = 0;
    Number most_bytes = 0;
    Number cap = 0;
    Number window = 0;
    bool window_is_at_top = false;
    Number later_cap = 0;
    Number later_window = 0;
    Key test_site = 0;
    bool has_ending = false;
    std::vector<std::string> ending;
    std::map<Key, Rule> rules;
};

// A plan is a list of numbers. A list inside it, or a word, begins with its length.
template <class T> void read_field(T& field) {
    Key number = 0;
    std::cin >> number;
    field = static_cast<T>(number);
}

template <class List> void read_list(List& list);
inline void read_field(std::string& word) { read_list(word); }

template <class List> void read_list(List& list) {
    size_t length = 0;
    read_field(length);
    list.resize(length);
    for (auto& item : list) read_field(item);
}

inline Rule read_rule() {
    Rule rule;
    read_field(rule.mode);
    read_field(rule.other);
    read_field(rule.variant);
    read_field(rule.scope);
    read_field(rule.is_size);
    read_field(rule.cap);
    read_field(rule.length);
    read_field(rule.length_from);
    read_field(rule.uses_known_letters);
    read_field(rule.layout);
    read_field(rule.places_marks);
    read_list(rule.known_numbers);
    read_list(rule.marks);
    read_list(rule.known_words);
    return rule;
}

inline Plan read_plan() {
    Plan plan;
    read_field(plan.learns);
    read_field(plan.ignores_checks);
    read_field(plan.seed);
    read_field(plan.most_bytes);
    read_field(plan.cap);
    read_field(plan.window);
    read_field(plan.window_is_at_top);
    read_field(plan.later_cap);
    read_field(plan.later_window);
    read_field(plan.test_site);
    read_field(plan.has_ending);
    read_list(plan.ending);
    std::vector<Key> keys;
    read_list(keys);
    for (Key key : keys) plan.rules[key] = read_rule();
    // The line break after the plan.
    std::cin.get();
    return plan;
}
