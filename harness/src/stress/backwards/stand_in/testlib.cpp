// The reads and checks of the stand-in, and the report that it leaves on standard error.
//
// The report has these lines. stand_in.rs reads it.
//   value KEY LINE TEXT                        when learning, one for each read
//   site KEY KIND READS AMOUNT FIRST LOW HIGH NAME
//   end HOW CHECK_SITES CHECKS READS LAST_KEY KEY_BEFORE NUMBERS_TESTS
#include "testlib.h"

#include <deque>
#include <unordered_set>

#include "sites.h"

// The place in the validator that called us.
#define CALLER __builtin_return_address(0)

InStream inf;

namespace {

// Stands for the number of tests, in an input that goes on until a last line or until its end.
const Key TESTS = 1;
const Number MOST_TESTS = 100000;
const Number LONGEST_LIST = 10000000;

struct Tracked : Site {
    bool is_text = false;
    Number reads = 0;
    // How many numbers or letters it has made.
    Number amount = 0;
    // Of its first read. For a text, these are lengths.
    Number first = 0, low = 0, high = 0;
};

// The sites, in the order of their first reads.
std::deque<Tracked> sites;
std::map<Key, Tracked*> sites_by_key;
std::unordered_set<void*> check_sites;
Number checks = 0, reads = 0, bytes = 0;
Key last_key = 0, key_before = 0;
bool numbers_tests = false;
// Values that earlier reads chose for later ones, by the number of the read.
std::map<Number, Number> promised;
std::optional<Number> tests_wanted;
// How much of the last line is printed, once it has begun.
std::optional<size_t> ending_printed;

void report(const char* how) {
    for (const Tracked& site : sites) {
        std::fprintf(stderr, "site %llu %s %lld %lld %lld %lld %lld %s\n", site.key,
                     site.is_text ? "text" : "number", site.reads, site.amount, site.first, site.low,
                     site.high, site.name.c_str());
    }
    std::fprintf(stderr, "end %s %lld %lld %lld %llu %llu %d\n", how, Number(check_sites.size()),
                 checks, reads, last_key, key_before, int(numbers_tests));
}

[[noreturn]] void stop(const char* how) {
    report(how);
    std::fflush(stderr);
    std::_Exit(3);
}

// Reads the plan before the validator's `main`, and reports after it.
struct Lifetime {
    std::ios_base::Init streams;
    Lifetime() {
        plan = read_plan();
        random_source.state = plan.seed;
    }
    ~Lifetime() { report("passed"); }
} lifetime;

void print(const std::string& text) {
    bytes += text.size();
    if (bytes > plan.most_bytes) stop("long");
    std::fwrite(text.data(), 1, text.size(), stdout);
}

Tracked& site_with_key(Key key, const std::string& name) {
    Tracked*& site = sites_by_key[key];
    if (!site) {
        site = &sites.emplace_back();
        site->key = key;
        site->name = name.substr(0, name.find('\n'));
        site->rule = plan.rules[key];
    }
    return *site;
}

void note(Tracked& site, Number value, Number low, Number high) {
    if (site.reads++ == 0) {
        site.first = value;
        site.low = low;
        site.high = high;
    }
    site.amount += site.is_text ? value : 1;
    latest[site.key] = value;
    // A size that is too large to be a length only bounds other values.
    if (site.rule.is_size && value <= LONGEST_LIST) {
        position.size_before = position.sizes.empty() ? value : position.latest_size;
        position.latest_size = position.sizes[site.key] = value;
        position.list++;
    }
}

// Draws the number of tests when it is first needed.
Number test_count() {
    if (!tests_wanted) {
        Tracked& site = site_with_key(TESTS, "tests");
        site.rule.is_size = true;
        Number low = site.rule.mode == Mode::Bottom ? 0 : 1;
        tests_wanted = site.number(low, MOST_TESTS, 0);
        note(site, *tests_wanted, low, MOST_TESTS);
    }
    return *tests_wanted;
}

Tracked& begin_read(void* caller, const std::string& name) {
    // The program may be loaded at any address, so the place counts from one of our functions.
    Key key = Key(caller) - Key(&report);
    // "a[1]" and "a[2]" are one site.
    for (char letter : name) {
        if (!std::isdigit(static_cast<unsigned char>(letter))) key = key * 1000003 + letter;
    }
    if (key == plan.test_site) {
        if (plan.has_ending && position.test >= test_count()) ending_printed = 0;
        position.test++;
    }
    reads++;
    if (key != last_key) key_before = last_key;
    last_key = key;
    Tracked& site = site_with_key(key, name);
    site.begin_read();
    return site;
}

// The next token or line of a known input, or else of the last line if that has begun.
std::optional<std::string> given_text(const Site& site, bool is_line) {
    std::string text;
    if (plan.learns) {
        if (!(is_line ? std::getline(std::cin, text) : std::cin >> text)) stop("failed");
        std::fprintf(stderr, "value %llu %lld %s\n", site.key, position.line, text.c_str());
        return text;
    }
    if (!ending_printed) return std::nullopt;
    size_t index = (*ending_printed)++;
    return index < plan.ending.size() ? plan.ending[index] : "0";
}

Number read_number(Tracked& site, Number low, Number high, Number count) {
    if (low > high) stop("failed");
    Number value = 0;
    if (auto text = given_text(site, false)) {
        value = std::atoll(text->c_str());
    } else if (auto promise = promised.extract(reads)) {
        value = std::clamp(promise.mapped(), low, high);
    } else {
        // Only the last line may begin as the last line does.
        bool must_go_on = plan.has_ending && site.key == plan.test_site && low < high;
        Number closing = plan.ending.empty() ? 0 : std::atoll(plan.ending[0].c_str());
        value = site.number(low + (must_go_on && low == closing), high, count);
        if (must_go_on && value == closing) value += value < high ? 1 : -1;
        bool is_interval = site.rule.mode == Mode::Interval || site.rule.mode == Mode::BackwardInterval;
        Number gap = is_interval ? 1 + site.rule.variant % 3 : 1;
        if (site.sequence.partner) promised[reads + gap] = *site.sequence.partner;
    }
    if (value < low || value > high) stop("failed");
    note(site, value, low, high);
    return value;
}

Number read_integer(void* caller, Number low, Number high, const std::string& name, Number count = 0) {
    Number value = read_number(begin_read(caller, name), low, high, count);
    print(std::to_string(value));
    return value;
}

// A fraction is a whole number of tenths, hundredths and so on.
double read_fraction(void* caller, double low, double high, int digits, const std::string& name) {
    Tracked& site = begin_read(caller, name);
    std::string text;
    if (auto given = given_text(site, false)) {
        text = *given;
        note(site, 0, 0, 0);
    } else {
        double scale = std::pow(10, digits);
        auto scaled = [&](double bound) { return std::clamp(bound * scale, -1e18, 1e18); };
        Number units = read_number(site, std::ceil(scaled(low)), std::floor(scaled(high)), 0);
        text = format("%.*f", digits, units / scale);
    }
    print(text);
    return std::atof(text.c_str());
}

std::string read_text(void* caller, const std::string& form, const std::string& name, bool is_line) {
    static std::map<std::string, Piece> patterns;
    if (!patterns.count(form)) patterns[form] = PatternReader(form).branches();
    const Piece& pattern = patterns[form];
    Tracked& site = begin_read(caller, name);
    site.is_text = true;
    auto given = given_text(site, is_line);
    std::string text = given ? *given : site.text(pattern, is_line);
    if (Number(text.size()) < shortest(pattern) || Number(text.size()) > longest(pattern)) stop("failed");
    note(site, text.size(), shortest(pattern), longest(pattern));
    print(is_line ? text + "\n" : text);
    position.line += is_line;
    return text;
}

// Reads `count` values with blanks between them.
template <class Value, class Read> std::vector<Value> read_all(int count, Read read) {
    std::vector<Value> values;
    for (int index = 0; index < count; index++) {
        if (index > 0) print(" ");
        values.push_back(read());
    }
    return values;
}

}  // namespace

// With no bounds given, the validator's own checks will show them.
int InStream::readInt() { return read_integer(CALLER, plan.learns ? INT_MIN : 0, 1000000000, ""); }
Number InStream::readLong() { return read_integer(CALLER, plan.learns ? LLONG_MIN : 0, 1e18, ""); }
int InStream::readInt(int low, int high, Text name) { return read_integer(CALLER, low, high, name); }
Number InStream::readLong(Number low, Number high, Text name) { return read_integer(CALLER, low, high, name); }

Key InStream::readUnsignedLong(Key low, Key high, Text name) {
    return read_integer(CALLER, std::min<Key>(low, LLONG_MAX), std::min<Key>(high, LLONG_MAX), name);
}

std::vector<int> InStream::readInts(int count, int low, int high, Text name, int) {
    void* caller = CALLER;
    return read_all<int>(count, [&] { return read_integer(caller, low, high, name, count); });
}

std::vector<Number> InStream::readLongs(int count, Number low, Number high, Text name, int) {
    void* caller = CALLER;
    return read_all<Number>(count, [&] { return read_integer(caller, low, high, name, count); });
}

double InStream::readDouble(double low, double high, Text name) {
    return read_fraction(CALLER, low, high, 1, name);
}

double InStream::readStrictDouble(double low, double high, int least_digits, int most_digits, Text name) {
    return read_fraction(CALLER, low, high, std::max(least_digits, std::min(most_digits, 3)), name);
}

std::vector<double> InStream::readDoubles(int count, double low, double high, Text name, int) {
    void* caller = CALLER;
    return read_all<double>(count, [&] { return read_fraction(caller, low, high, 1, name); });
}

std::string InStream::readToken(Text form, Text name) { return read_text(CALLER, form, name, false); }
std::string InStream::readToken(const pattern& form, Text name) { return read_text(CALLER, form.src(), name, false); }
std::string InStream::readLine(Text form, Text name) { return read_text(CALLER, form, name, true); }
std::string InStream::readLine(const pattern& form, Text name) { return read_text(CALLER, form.src(), name, true); }

std::vector<std::string> InStream::readTokens(int count, Text form, Text name, int) {
    void* caller = CALLER;
    return read_all<std::string>(count, [&] { return read_text(caller, form, name, false); });
}

char InStream::readChar() {
    // When learning, this makes `>>` read one letter.
    std::cin.width(1);
    return read_text(CALLER, "[^]", "", false)[0];
}

char InStream::readChar(char wanted) {
    if (plan.learns && wanted == '\n') std::cin.ignore(INT_MAX, '\n');
    if (plan.learns && wanted != '\n' && std::cin.peek() == wanted) std::cin.get();
    position.line += wanted == '\n';
    print(std::string(1, wanted));
    return wanted;
}

bool InStream::eof() {
    static Number times_asked = 0;
    return plan.learns ? std::cin.peek() == EOF : times_asked++ >= test_count();
}

void ensuref(bool condition, const char*, ...) {
    if (!condition && !plan.ignores_checks) stop("failed");
    check_sites.insert(CALLER);
    checks++;
}

void quitf(TResult, const char*, ...) { stop("failed"); }
void setTestCase(int) { numbers_tests = true; }

std::string format(const char* form, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, form);
    std::vsnprintf(text, sizeof text, form, arguments);
    va_end(arguments);
    return text;
}

std::string trim(const std::string& text) {
    size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string::npos) return "";
    return text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts(1);
    for (char letter : text) {
        if (letter == separator) parts.emplace_back();
        else parts.back() += letter;
    }
    return parts;
}

std::vector<std::string> tokenize(const std::string& text, char separator) {
    std::vector<std::string> parts = split(text, separator);
    parts.erase(std::remove(parts.begin(), parts.end(), ""), parts.end());
    return parts;
}
