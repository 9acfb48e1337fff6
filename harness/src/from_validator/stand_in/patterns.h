// Reads one of testlib's patterns, such as "[a-z]{1,10}|-", so that texts can be made from it.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "random.h"

namespace stand_in {

// The length that we take for the bound of `*` and `+`.
const Number LONGEST_TEXT = 10000000;

struct Piece;
// Pieces that follow one another.
using Branch = std::vector<Piece>;

// One letter out of a set, or else one out of several branches. Either may repeat.
struct Piece {
    std::string letters;
    // Whether the set is of the form [^…], which says little about the letters that are meant.
    bool is_open = false;
    std::vector<Branch> branches;
    Number least = 1;
    Number most = 1;
};

inline Number shortest(const Piece& piece);
inline Number longest(const Piece& piece);

inline Number length_of(const Branch& branch, Number (*measure)(const Piece&)) {
    Number length = 0;
    for (const Piece& piece : branch) length += measure(piece);
    return length;
}

inline Number shortest(const Piece& piece) {
    Number once = piece.branches.empty() ? 1 : LONGEST_TEXT;
    for (const Branch& branch : piece.branches) once = std::min(once, length_of(branch, shortest));
    return piece.least * once;
}

inline Number longest(const Piece& piece) {
    Number once = 1;
    for (const Branch& branch : piece.branches) once = std::max(once, length_of(branch, longest));
    return std::min(piece.most * once, LONGEST_TEXT);
}

// How many ways there are to begin a text.
inline Number choices(const Piece& piece) {
    if (piece.branches.empty()) return piece.letters.size();
    const Branch& first = piece.branches[0];
    return piece.branches.size() > 1 || first.empty() ? piece.branches.size() : choices(first[0]);
}

class PatternReader {
public:
    PatternReader(const std::string& source, bool wants_blanks) {
        // testlib ignores every blank that has no backslash before it. But the author of "[a-z ]"
        // meant one, so it is worth a try. The real validator has the last word.
        bool is_in_set = false;
        for (size_t i = 0; i < source.size(); i++) {
            if (source[i] == '\\') text += source[i++];
            else if (source[i] == '[' || source[i] == ']') is_in_set = source[i] == '[';
            else if (source[i] == ' ' && !(is_in_set && wants_blanks)) continue;
            text += source[i];
        }
    }

    // Reads up to a closing bracket, or to the end.
    Piece branches() {
        Piece whole;
        whole.branches.emplace_back();
        while (at < text.size() && !skip(')')) {
            if (skip('|')) whole.branches.emplace_back();
            else whole.branches.back().push_back(piece());
        }
        return whole;
    }

private:
    std::string text;
    size_t at = 0;

    bool skip(char wanted) {
        bool is_next = at < text.size() && text[at] == wanted;
        at += is_next;
        return is_next;
    }

    char letter() {
        skip('\\');
        return at < text.size() ? text[at++] : '\\';
    }

    Number number() {
        char* end = nullptr;
        Number value = std::strtoll(text.c_str() + at, &end, 10);
        at = end - text.c_str();
        return value;
    }

    Piece piece() {
        Piece piece;
        if (skip('(')) piece = branches();
        else if (skip('[')) piece = letter_set();
        else piece.letters = letter();

        if (skip('{')) {
            piece.least = number();
            piece.most = skip(',') ? number() : piece.least;
            if (piece.most < piece.least) piece.most = LONGEST_TEXT;
            skip('}');
        } else if (skip('?')) {
            piece.least = 0;
        } else if (skip('+')) {
            piece.most = LONGEST_TEXT;
        } else if (skip('*')) {
            piece.least = 0;
            piece.most = LONGEST_TEXT;
        }
        return piece;
    }

    Piece letter_set() {
        Piece piece;
        piece.is_open = skip('^');
        std::string named;
        while (at < text.size() && !skip(']')) {
            int first = letter();
            bool is_range = at + 1 < text.size() && text[at + 1] != ']' && skip('-');
            int last = is_range ? letter() : first;
            for (int code = first; code <= last; code++) named += char(code);
        }
        for (char code = ' '; code <= '~'; code++) {
            if ((named.find(code) != std::string::npos) != piece.is_open) piece.letters += code;
        }
        if (piece.letters.empty()) piece.letters = "?";
        return piece;
    }
};

}  // namespace stand_in
