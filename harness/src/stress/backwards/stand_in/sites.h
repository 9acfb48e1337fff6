// A site is one call in the validator's source. This file makes its numbers and texts.
#pragma once

#include <climits>

#include "numbers.h"
#include "patterns.h"

// Where we are in the input. testlib.cpp keeps it up to date.
struct Position {
    Number line = 0;
    Number test = 0;
    // Each size that is read begins a new list.
    Number list = 0;
    // The sizes read so far, by site, and the two latest ones.
    std::map<Key, Number> sizes;
    Number latest_size = 1;
    Number size_before = 1;
};

inline Plan plan;
inline Position position;
// Each site's latest number, or the length of its latest text.
inline std::map<Key, Number> latest;

class Site {
public:
    Key key = 0;
    std::string name;
    Rule rule;
    Sequence sequence;

    // `count` is the length of the list that is being read, or 0 if the validator does not say.
    Number number(Number low, Number high, Number count) {
        bool is_later = position.test > 1;
        high = std::min(high, std::max(low, rule.is_size ? cap() : rule.cap ? rule.cap : high));
        Number expected = count > 0 ? count : largest_size();
        Number window = is_later && plan.later_window ? plan.later_window : plan.window;
        if (window && !rule.is_size && rule.mode < Mode::Known) {
            // Values that must differ need room.
            if (rule.mode >= Mode::Rising && rule.mode <= Mode::Distinct) window += expected;
            narrow(low, high, window);
        }
        return cell({low, high, expected, latest[rule.other]}, count, [](Number value) { return value; });
    }

    std::string text(const Piece& pattern, bool allows_blanks) {
        const std::vector<std::string>& known = rule.known_words;
        if (!known.empty() && rule.mode == Mode::Known) return random_source.pick(known);
        if (!known.empty() && rule.mode == Mode::Replay) return known[words_made++ % known.size()];
        // For a text, Distinct is about whole words, and their letters are random.
        if (rule.mode == Mode::Distinct) {
            words_must_differ = true;
            rule.mode = Mode::Random;
        }
        Number length = choose_length(pattern);
        if (rule.mode == Mode::Brackets) return brackets(length);
        for (int tries = 0;; tries++) {
            std::string word;
            Number spare = length - shortest(pattern);
            append(word, pattern, spare, length, allows_blanks);
            if (!words_must_differ || words.insert(word).second || tries == 50) return word;
        }
    }

    // Forgets the earlier values if a new list, line or test has begun since the last read.
    void begin_read() {
        Number now = rule.scope == Scope::Line ? position.line
                   : rule.scope == Scope::List ? position.list : position.test;
        if (now != scope_seen) {
            sequence = Sequence();
            words.clear();
            matrix.clear();
            row = -1;
            scope_seen = now;
        }
        if (position.line != line_seen || row < 0) {
            row++;
            column = 0;
            line_seen = position.line;
        }
    }

private:
    Number scope_seen = -1;
    Number line_seen = -1;
    // Our place, if the site's values are a grid.
    Number row = -1;
    Number column = 0;
    std::vector<std::vector<Number>> matrix;
    std::map<Number, Number> marks_by_cell;
    std::set<std::string> words;
    bool words_must_differ = false;
    size_t words_made = 0;

    Number cap() const {
        Number all = position.test > 1 && plan.later_cap ? plan.later_cap : plan.cap;
        return std::min(all ? all : LLONG_MAX, rule.cap ? rule.cap : LLONG_MAX);
    }

    static Number largest_size() {
        Number largest = 1;
        for (const auto& size : position.sizes) largest = std::max(largest, size.second);
        return largest;
    }

    // Keeps only the values near zero, or near the top, so that ties are common.
    static void narrow(Number& low, Number& high, Number window) {
        Number middle = plan.window_is_at_top ? high : std::clamp<Number>(0, low, high);
        if (Key(middle) - Key(low) > Key(window)) low = middle - window;
        if (Key(high) - Key(middle) > Key(window)) high = middle + window;
    }

    // The next value of a grid, or of anything else if the rule has no layout and no marks.
    // `meaning` turns the sequence's choice into a value.
    template <class Meaning> Number cell(const Request& request, Number width, Meaning meaning) {
        if (width == 0) width = position.latest_size;
        // The variant says which size is the height: the other one, the same one, or none.
        Number other_size = width == position.latest_size ? position.size_before : position.latest_size;
        Number height = std::max<Number>(1, rule.variant == 1 ? width : rule.variant == 2 ? 1 : other_size);
        if (rule.places_marks && row == 0 && column == 0) place_marks(width * height);

        Number value = meaning(sequence.next(rule, request));
        if (rule.places_marks && is_mark(value)) value = plain_value();
        if (is_fixed_by_layout(width, height)) value = plain_value();
        if (rule.layout == Layout::Symmetric) {
            matrix.resize(row + 1);
            if (column < row && row < Number(matrix[column].size())) value = matrix[column][row];
            matrix[row].push_back(value);
        }
        // A list with one value on each line is one row.
        auto mark = marks_by_cell.find(rule.variant == 2 ? row + column : row * width + column);
        column++;
        return mark == marks_by_cell.end() ? value : mark->second;
    }

    bool is_fixed_by_layout(Number width, Number height) const {
        bool is_last_row = row == height - 1;
        bool is_last_column = column == width - 1;
        switch (rule.layout) {
        case Layout::Plain: return false;
        case Layout::Corners: return (row == 0 && column <= 1) || (is_last_row && is_last_column);
        case Layout::Border: return row == 0 || column == 0 || is_last_row || is_last_column;
        default: return row == column;
        }
    }

    bool is_mark(Number value) const {
        return std::count(rule.marks.begin(), rule.marks.end(), value) > 0;
    }

    // The first known value, which is what a corner, a border or a diagonal holds there.
    Number plain_value() const {
        for (Number value : rule.known_numbers) {
            if (!rule.places_marks || !is_mark(value)) return value;
        }
        return 0;
    }

    // Each mark, such as a maze's start, goes in one cell.
    void place_marks(Number cells) {
        marks_by_cell.clear();
        Sequence places;
        Rule distinct;
        distinct.mode = rule.variant == 3 ? Mode::Counting : Mode::Distinct;
        for (Number mark : rule.marks) {
            marks_by_cell[places.next(distinct, {0, std::max<Number>(cells - 1, 0), 1, 0})] = mark;
        }
    }

    Number choose_length(const Piece& pattern) {
        Number low = std::max<Number>(shortest(pattern), 1);
        Number high = std::max(low, std::min(longest(pattern), cap()));
        if (rule.length == Length::Random) return random_source.between(low, high);
        if (rule.length == Length::Same) return latest[rule.length_from];
        if (rule.length == Length::Twice) return 2 * latest[rule.length_from];
        bool has_known = rule.length == Length::Known && !rule.known_words.empty();
        return has_known ? random_source.pick(rule.known_words).size() : high;
    }

    // The first pieces that can repeat take the `spare` letters.
    void append(std::string& word, const Piece& piece, Number& spare, Number length, bool allows_blanks) {
        Number more = std::clamp<Number>(spare, 0, piece.most - piece.least);
        if (piece.most == 1 && random_source.coin()) more = 0;
        std::string letters = letters_of(piece, allows_blanks);
        for (Number made = 0; made < piece.least + more; made++) {
            if (made >= piece.least && spare-- <= 0) break;
            if (piece.branches.empty()) {
                word += letter(letters, word, length);
                continue;
            }
            Number last = piece.branches.size() - 1;
            Number branch = last == 0 ? 0 : sequence.next(rule, {0, last, length, 0});
            for (const Piece& inner : piece.branches[branch]) append(word, inner, spare, length, allows_blanks);
        }
    }

    char letter(const std::string& letters, const std::string& word, Number length) {
        if (letters.size() == 1) return letters[0];
        auto meaning = [&](Number choice) { return Number(letters[choice]); };
        Number last = letters.size() - 1;
        char chosen = cell({0, last, length, 0}, length, meaning);
        // Few validators allow a blank at a line's start or end, or two in a row.
        bool is_at_edge = word.empty() || word.back() == ' ' || Number(word.size()) + 1 >= length;
        return chosen == ' ' && is_at_edge ? letters.back() : chosen;
    }

    // Known letters come as often as in the known inputs.
    std::string letters_of(const Piece& piece, bool allows_blanks) const {
        std::string letters;
        if (piece.is_open || rule.uses_known_letters) {
            for (Number known : rule.known_numbers) {
                if (piece.letters.find(char(known)) != std::string::npos) letters += char(known);
            }
            std::sort(letters.begin(), letters.end());
        }
        if (letters.empty()) letters = piece.is_open ? "abcdefghijklmnopqrstuvwxyz" : piece.letters;
        if (!allows_blanks && letters.back() != ' ') letters.erase(0, letters.find_first_not_of(' '));
        return letters;
    }

    // Balanced brackets: random, or in one variant nested as deep as can be.
    std::string brackets(Number length) {
        std::string word;
        Number open = 0;
        for (Number left = length - length % 2; left > 0; left--) {
            bool opens = open == 0 || (open < left && (rule.variant == 1 || random_source.coin()));
            word += opens ? '(' : ')';
            open += opens ? 1 : -1;
        }
        return word;
    }
};
