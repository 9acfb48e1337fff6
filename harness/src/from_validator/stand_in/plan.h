// Reads the plan. Each line is a site's key, a setting's name and its arguments, as in
// "17 Shape Halves 0 1". plan.rs writes the lines, and explains each setting.
#pragma once

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shapes.h"

namespace stand_in {

// Names a site: a digest of the place of the call, and of the name that the validator gives it.
using Key = Number;
const Key WHOLE = 0;
const Key TESTS = 1;

// The latest value of the site `size`, times a factor and plus a constant.
struct Extent {
    Key size = WHOLE;
    Number times = 0, plus = 1;
};

struct Rule {
    std::string role, amount, order, distinct, layout, pairs = "Connected";
    bool is_size = false, begins_test = false, is_shut = false, is_near_match = false;
    Shape shape = nullptr;
    Offset a = 0, b = 0;
    std::optional<Number> cap, never, power_less;
    Number least = LLONG_MIN, most = LLONG_MAX, step = 1, remainder = 0, fixed = 0;
    std::vector<std::pair<std::string, Key>> relations;
    Key group_by = WHOLE, partner = WHOLE;
    Number more_vertices = 0;
    Extent width, height;
    std::optional<Extent> length;
    std::vector<Number> among, marks;
    std::string letters;
    std::vector<std::vector<std::string>> words_by_kind;
};

struct Plan {
    std::string task, known_input;
    Number seed = 0, most_bytes = 0, cap = LLONG_MAX, window = 0;
    bool window_is_at_top = false, has_small_later_tests = false, has_blank_edges = false;
    std::vector<std::string> ending;
    std::map<Key, Rule> rules;
};

struct Setting {
    // The name, and the arguments that are words.
    std::vector<std::string> words;
    std::vector<Number> numbers;

    Extent extent() const { return {numbers[0], numbers[1], numbers[2]}; }
    std::string text(int start = 0) const { return std::string(numbers.begin() + start, numbers.end()); }
};

inline void apply_to_whole(Plan& plan, const Setting& setting) {
    const std::string& name = setting.words[0];
    if (name == "Task") plan.task = setting.words[1];
    if (name == "Input") plan.known_input = setting.text();
    if (name == "Seed") plan.seed = setting.numbers[0];
    if (name == "MostBytes") plan.most_bytes = setting.numbers[0];
    if (name == "Window") plan.window = setting.numbers[0];
    if (name == "WindowAtTop") plan.window_is_at_top = true;
    if (name == "BlankEdges") plan.has_blank_edges = true;
    if (name == "SmallLaterTests") plan.has_small_later_tests = true;
    if (name == "Ending") plan.ending.push_back(setting.text());
    if (name == "Cap") {
        plan.cap = std::min(plan.cap, setting.numbers[0]);
        for (auto& [key, rule] : plan.rules) {
            if (rule.cap) rule.cap = std::min(*rule.cap, setting.numbers[0]);
        }
    }
}

inline void apply_shape(Rule& rule, Setting setting) {
    setting.numbers.resize(2);
    rule.a = setting.numbers[0];
    rule.b = setting.numbers[1];
    rule.is_shut = setting.words[1] == "Shut";
    rule.is_near_match = setting.words[1] == "NearMatch";
    if (setting.words[1] == "Pairs") rule.pairs = setting.words[2];
    else rule.shape = shape_named(setting.words.back());
}

inline void apply(Rule& rule, const Setting& setting) {
    const std::string& name = setting.words[0];
    const std::string& word = setting.words.back();
    const Number number = setting.numbers.empty() ? 0 : setting.numbers[0];
    if (name == "Size") rule.is_size = true;
    if (name == "BeginsTest") rule.begins_test = true;
    if (name == "Role") rule.role = setting.words[1];
    if (name == "Width") rule.width = setting.extent();
    if (name == "Height") rule.height = setting.extent();
    if (name == "Length") rule.length = setting.extent();
    if (name == "Cap") rule.cap = number;
    if (name == "Amount") rule.amount = word;
    if (name == "Shape") apply_shape(rule, setting);
    if (name == "Least") rule.least = number;
    if (name == "Most") rule.most = number;
    if (name == "Never") rule.never = number;
    if (name == "PowerOfTwoLess") rule.power_less = number;
    if (name == "Step") rule.step = number, rule.remainder = setting.numbers[1];
    if (name == "Compare") rule.relations.push_back({word, number});
    if (name == "Uncompared") rule.relations.clear();
    if (name == "Distinct") rule.distinct = word, rule.group_by = number;
    if (name == "Among") rule.among = setting.numbers;
    if (name == "PairWith") rule.partner = number, rule.more_vertices = setting.numbers[1];
    if (name == "Unpaired") rule.partner = WHOLE;
    if (name == "Order") rule.order = word;
    if (name == "Layout") rule.layout = word, rule.fixed = number;
    if (name == "Marks") rule.marks = setting.numbers;
    if (name == "Letters") rule.letters = setting.text();
    if (name == "Word") {
        rule.words_by_kind.resize(std::max<size_t>(rule.words_by_kind.size(), number + 1));
        rule.words_by_kind[number].push_back(setting.text(1));
    }
}

inline Plan read_plan() {
    Plan plan;
    Setting setting;
    char token[32];
    for (Key key; std::scanf("%lld", &key) == 1; setting = Setting()) {
        while (std::getchar() == ' ' && std::scanf("%31s", token) == 1) {
            if (token[0] >= 'A') setting.words.push_back(token);
            else setting.numbers.push_back(std::strtoull(token, nullptr, 10));
        }
        if (key == WHOLE) apply_to_whole(plan, setting);
        else apply(plan.rules[key], setting);
    }
    return plan;
}

inline Plan plan = read_plan();

}  // namespace stand_in
