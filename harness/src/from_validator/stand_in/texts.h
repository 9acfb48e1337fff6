// Makes a site's texts from its pattern. Letters are chosen as numbers are.
#pragma once

#include <unordered_set>

#include "patterns.h"
#include "sites.h"

namespace stand_in {

class TextSite : public Site {
public:
    std::string text(const Piece& pattern, bool is_line) {
        if (list.index == 0) words.clear();
        const auto& kinds = rule.words_by_kind;
        if (!kinds.empty()) {
            const auto& known = kinds[offset(kinds.size() - 1, 0)];
            return known[random.up_to(known.size() - 1)];
        }
        allows_blanks = is_line;
        length = choose_length(pattern);
        // A grid's rows share one shape. Each word has the whole shape to itself.
        if (rule.role != "Kind") list.width = std::max<Number>(length, 1);
        if (rule.role == "Word") list.height = 1;
        // A word that must differ is made again, with a random end that grows longer.
        for (Number tries = 0;; tries++) {
            if (rule.role == "Word") list.index = list.row = list.sum = 0;
            word.clear();
            random_from = length - (tries < 8 ? tries : length);
            spare = length - shortest(pattern);
            append(pattern);
            if (rule.distinct != "Words" || words.insert(word).second) break;
            if (tries == 50) {
                times_run_out++;
                break;
            }
        }
        latest_word = word;
        return word;
    }

private:
    static inline std::string latest_word;
    std::unordered_set<std::string> words;
    // About the word that is being made.
    std::string word;
    Number length = 0, spare = 0, random_from = 0;
    bool allows_blanks = false;

    Number choose_length(const Piece& pattern) {
        if (rule.length) return value_of(*rule.length);
        Number low = std::max<Number>(shortest(pattern), 1);
        Number high = std::max(low, longest(pattern));
        narrow(low, high, rule.least, high);
        return size(low, high);
    }

    // The first pieces that can repeat take the spare letters.
    void append(const Piece& piece) {
        Number more = std::clamp<Number>(spare, 0, piece.most - piece.least);
        if (piece.most == 1 && random.one_in(2)) more = 0;
        std::string letters = letters_of(piece);
        for (Number made = 0; made < piece.least + more; made++) {
            if (made >= piece.least && spare-- <= 0) break;
            if (piece.branches.empty()) {
                char chosen = letter(letters);
                word += wants_blank(piece) ? ' ' : chosen;
                continue;
            }
            Offset last = piece.branches.size() - 1;
            for (const Piece& inner : piece.branches[last == 0 ? 0 : offset(last, 0)]) append(inner);
        }
    }

    // Only a pattern that names the blank allows it on purpose.
    bool wants_blank(const Piece& piece) {
        bool is_at_edge = word.empty() || Number(word.size()) + 1 >= length;
        bool is_named = allows_blanks && !piece.is_open && piece.letters[0] == ' ';
        return plan.has_blank_edges && is_at_edge && is_named && random.one_in(2);
    }

    char letter(const std::string& letters) {
        if (letters.size() == 1) return letters[0];
        Number at = list.column = word.size();
        Offset choice = offset(letters.size() - 1, 0);
        if (at >= random_from) choice = random.up_to(letters.size() - 1);
        bool is_copied = rule.is_near_match && at + 1 < length && at < Number(latest_word.size());
        char chosen = laid_out(is_copied ? latest_word[at] : letters[choice]);
        // Few validators allow a blank at a line's start or end, or two in a row.
        bool is_at_edge = at == 0 || word.back() == ' ' || at + 1 >= length;
        return chosen == ' ' && is_at_edge ? letters[0] : chosen;
    }

    std::string letters_of(const Piece& piece) const {
        std::string letters;
        for (char known : rule.letters) {
            if (piece.letters.find(known) != std::string::npos) letters += known;
        }
        if (letters.empty()) letters = piece.is_open ? "abcdefghijklmnopqrstuvwxyz" : piece.letters;
        // Shapes pick the first and the last letter, so a blank must not be one of those.
        if (letters.size() > 1 && letters[0] == ' ') {
            letters.erase(0, 1);
            if (allows_blanks) letters.insert((letters.size() + 1) / 2, " ");
        }
        return letters;
    }
};

}  // namespace stand_in
