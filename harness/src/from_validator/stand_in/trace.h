// Keeps track of the sites, and writes the trace on standard error. trace.rs reads it.
//
//   site KEY FORM IS_OPEN CHOICES NAME       at a site's first read
//   read KEY LINE LOW HIGH TEXT              at each read, when learning or probing
//   fail CHECK KEY KEY KEY KEY               at a check's first failure, with the latest sites
//   total KEY READS LARGEST BOUND            at the end
//   end HOW CHECKS BYTES RUN_OUT NUMBERS_TESTS
#pragma once

#include <deque>
#include <set>
#ifndef _WIN32
#include <signal.h>
#include <sys/time.h>
#endif

#include "texts.h"

namespace stand_in {

struct Tracked : TextSite {
    Key key = 0;
    // For a text, these are lengths.
    Number largest = LLONG_MIN, bound = LLONG_MIN;
};

// In the order of their first reads.
inline std::deque<Tracked> sites;
// The sites that were read last, the latest first.
inline Key recent[4];
inline std::string printed;
inline Number checks = 0;
inline volatile bool has_read_lately = true;
inline bool numbers_tests = false;

[[noreturn]] inline void end(const char* how) {
    for (const Tracked& site : sites) {
        std::fprintf(stderr, "total %lld %lld %lld %lld\n", site.key, site.own->reads, site.largest, site.bound);
    }
    std::fprintf(stderr, "end %s %lld %lld %lld %d\n", how, checks, Number(printed.size()),
                 times_run_out, int(numbers_tests));
    std::fflush(stderr);
    std::_Exit(0);
}

// Past a check that failed, a validator may loop for ever, as on a cycle in what should be a tree.
// This ends it once it stops reading. On Windows, the limit of the whole run does that.
inline void end_when_stuck() {
#ifndef _WIN32
    signal(SIGVTALRM, [](int) {
        if (!has_read_lately) end("refused");
        has_read_lately = false;
    });
    itimerval every_10_ms{{0, 10000}, {0, 10000}};
    setitimer(ITIMER_VIRTUAL, &every_10_ms, nullptr);
#endif
}

// A survey goes on past a check that fails, so that one run shows them all.
inline void fail(Key check, bool may_go_on) {
    static std::set<Key> failed;
    static Number failures = 0;
    if (failed.insert(check).second) {
        std::fprintf(stderr, "fail %lld %lld %lld %lld %lld\n", check, recent[0], recent[1], recent[2], recent[3]);
    }
    bool is_tolerant = plan.task == "Probe" || plan.task == "Survey";
    if (!may_go_on || !is_tolerant) end("refused");
    if (failures == 0) end_when_stuck();
    if (++failures > 20000) end("long");
}

// What is known of a site before its first read.
struct Kind {
    // "number", "text", or "choice" for a pattern such as "push|pop".
    const char* form;
    // Whether the validator states no bound, so that we made one up.
    bool is_open = false;
    Number choices = 0;
};

inline Tracked& site_with_key(Key key, const std::string& name, Kind kind) {
    static std::unordered_map<Key, Tracked*> by_key;
    Tracked*& site = by_key[key];
    if (!site) {
        site = &sites.emplace_back();
        site->key = key;
        site->rule = plan.rules[key];
        site->own = &seen[key];
        // With numbers of its own, a site does not change when another one's rule does.
        site->random.state = Random{Offset(plan.seed) * 1000 + sites.size()}.next();
        std::fprintf(stderr, "site %lld %s %d %lld %s\n", key, kind.form, kind.is_open, kind.choices,
                     name.substr(0, name.find('\n')).c_str());
    }
    return *site;
}

inline void note_read(Tracked& site, Number value, Number low, Number high, const std::string& text) {
    has_read_lately = true;
    site.own->reads++;
    site.own->latest = value;
    site.largest = std::max(site.largest, value);
    site.bound = std::max(site.bound, high);
    if (plan.task == "Learn" || plan.task == "Probe") {
        std::fprintf(stderr, "read %lld %lld %lld %lld %s\n", site.key, line, low, high, text.c_str());
    }
}

}  // namespace stand_in
