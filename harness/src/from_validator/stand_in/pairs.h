// The shapes of pairs: the edges of a graph, or the two ends of ranges. Vertices count from 0.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "random.h"

namespace stand_in {

using Pair = std::pair<Offset, Offset>;

class Pairs {
public:
    std::vector<Pair> list;

    Pairs(const std::string& shape, Offset vertices, Offset count, Random& random)
        : n(vertices), count(count), random(random) {
        if (n < 2) list.assign(count, {0, 0});
        else if (shape == "Simple") add_new_edges();
        else if (shape == "Connected") add_tree(false);
        else if (shape == "BinaryTree") add_tree(true);
        else if (shape == "Shuffled") add_shuffled_tree();
        else if (shape == "Path" || shape == "PathBack" || shape == "PathFromEnd") add_path();
        else if (shape == "Star" || shape == "StarBack") add_star();
        else if (shape == "Layers") add_layers();
        else while (!is_full()) list.push_back(loose_pair(shape, list.size()));

        if (shape == "PathFromEnd") std::reverse(list.begin(), list.end());
        for (Pair& pair : list) {
            if (shape == "PathBack" || shape == "StarBack") std::swap(pair.first, pair.second);
        }
    }

    // Whether a simple graph has too little room for this many edges, counted one way or both.
    static Number times_full(Offset n, Offset count) {
        return n < 2 ? count : std::min<Offset>(2, (count - 1) / room(n));
    }

private:
    Offset n, count;
    Random& random;
    std::vector<Offset> parents;

    bool is_full() const { return list.size() >= count; }
    static Offset room(Offset n) { return n >> 32 ? -1 : n * (n - 1) / 2; }

    // These may be loops, or come more than once.
    Pair loose_pair(const std::string& shape, Offset index) {
        Offset step = index / 2 % (n - 1);
        if (shape == "Widest") return {0, n - 1};
        if (shape == "Wide") return {random.up_to((n - 2) / 20), n - 1 - random.up_to((n - 2) / 20)};
        if (shape == "Cycle") return {index % n, (index % n + 1 + index / n % (n - 1)) % n};
        if (shape == "Parallel") return {index % 2, 1 - index % 2};
        // Half of the edges leave vertex 1, and the others all lead there from vertex 0.
        if (shape == "Funnel") return 2 * index < count && n > 2 ? Pair{1, 2 + index % (n - 2)} : Pair{0, 1};
        if (shape == "BothWays") return {step + index % 2, step + 1 - index % 2};
        Offset first = random.up_to(n - 1);
        return {first, shape == "Loops" ? first : random.up_to(n - 1)};
    }

    // Random edges, with no loop. Once every pair is taken, the pairs come again the other way round.
    void add_new_edges() {
        Shuffle unused;
        Offset salt = random.next();
        while (!is_full()) {
            Offset number = unused.next(room(n) - 1, random);
            Offset from = number % n;
            Offset distance = n >> 32 ? random.up_to(n - 2) : number / n;
            Offset to = (from + 1 + distance) % n;
            if (from > to) std::swap(from, to);
            bool is_in_tree = to < parents.size() && parents[to] == from;
            bool is_turned = !is_in_tree && Random{number ^ salt}.one_in(2);
            if (is_turned != (unused.rounds % 2 == 1)) std::swap(from, to);
            if (!is_in_tree || unused.rounds > 0) list.push_back({from, to});
        }
    }

    // The first edges make a tree, so the graph is connected.
    void add_tree(bool is_binary) {
        parents.push_back(0);
        for (Offset child = 1; child < n && !is_full(); child++) {
            parents.push_back(is_binary ? (child - 1) / 2 : random.up_to(child - 1));
            list.push_back({parents[child], child});
        }
        add_new_edges();
    }

    // Neither the vertices' numbers nor the edges' order give the tree away.
    void add_shuffled_tree() {
        add_tree(false);
        Shuffle unused;
        std::unordered_map<Offset, Offset> names;
        for (Offset index = 0; index < count; index++) {
            for (Offset* end : {&list[index].first, &list[index].second}) {
                if (!names.count(*end)) names[*end] = unused.next(n - 1, random);
                *end = names[*end];
            }
            if (random.one_in(2)) std::swap(list[index].first, list[index].second);
            std::swap(list[index], list[random.up_to(index)]);
        }
    }

    // More edges join near vertices, so the graph stays long.
    void add_path() {
        for (Offset distance = 1; !is_full(); distance = distance % (n - 1) + 1) {
            for (Offset from = 0; from + distance < n && !is_full(); from++) {
                list.push_back({from, from + distance});
            }
        }
    }

    // The first and the last vertex stand alone, with layers of the others between them.
    // The layers are as narrow as the number of edges allows, so that there are many of them.
    void add_layers() {
        Offset width = 2;
        while (width < n && edges_in_layers(width) < count) width++;
        Offset inner = n - 2;
        for (Offset place = 0; place < std::min(width, inner); place++) {
            list.push_back({0, 1 + place});
            list.push_back({inner - place, n - 1});
        }
        // Each round joins every layer to the next, so the last vertex is reached after the first.
        for (Offset shift = 0; shift < width && !is_full(); shift++) {
            for (Offset from = 0; from < inner; from++) {
                Offset to = (from / width + 1) * width + (from + shift) % width;
                if (to < inner) list.push_back({1 + from, 1 + to});
            }
        }
        list.resize(std::min<Offset>(list.size(), count));
        add_new_edges();
    }

    Offset edges_in_layers(Offset width) const {
        Offset inner = n - 2;
        return inner <= width ? 2 * inner : (inner - width + 2) * width;
    }

    void add_star() {
        for (Offset centre = 0; !is_full(); centre = (centre + 1) % n) {
            for (Offset to = centre + 1; to < n && !is_full(); to++) list.push_back({centre, to});
        }
    }
};

}  // namespace stand_in
