// The reads and checks of the stand-in.
#define BOJ_STAND_IN_ITSELF
#include "testlib.h"

#include "trace.h"

using namespace stand_in;

InStream inf;

// The place in the validator that called us. The program may be loaded at any address.
#define CALLER (Offset(__builtin_return_address(0)) - Offset(&inf))

namespace {

// The bound that we take for the number of tests, in an input that does not begin with it.
const Number MOST_TESTS = 1000000;

const bool is_learning = plan.task == "Learn";
// How much of the known input has been read.
size_t known_read = 0;
// How many tokens of the input's last line are printed, once it has begun.
std::optional<size_t> ending_printed;
// The letter that the validator has looked at but not taken, or 0.
char pending = 0;

// Ends the trace after the validator's `main`.
struct Lifetime {
    ~Lifetime() {
        if (!printed.empty() && printed.back() == ' ') printed.back() = '\n';
        bool is_written = plan.task != "Make" ||
            (std::fwrite(printed.data(), 1, printed.size(), stdout) == printed.size() && !std::fflush(stdout));
        end(is_written ? "passed" : "unwritten");
    }
} lifetime;

Key key_of(Offset place) { return place * 0x9e3779b97f4a7c15 >> 2 | 2; }
bool is_after_token() { return !printed.empty() && printed.back() > ' '; }

void print(const std::string& text) {
    pending = 0;
    printed += text;
    if (!text.empty() && text.back() == '\n') line++;
    if (Number(printed.size()) > plan.most_bytes) end("long");
}

char next_known() { return known_read < plan.known_input.size() ? plan.known_input[known_read] : EOFC; }

// Draws the number of tests when it is first needed.
Number test_count() {
    Tracked& site = site_with_key(TESTS, "", {"number", true, 0});
    site.rule.is_size = true;
    if (site.own->reads == 0) {
        Number count = site.number(1, MOST_TESTS);
        note_read(site, count, 1, MOST_TESTS, std::to_string(count));
    }
    return site.own->latest;
}

Tracked& begin_read(Offset caller, const std::string& name, Kind kind) {
    // "a[1]" and "a[2]" are one site.
    for (char letter : name) {
        if (letter < '0' || letter > '9') caller = caller * 1000003 + letter;
    }
    Key key = key_of(caller);
    Tracked& site = site_with_key(key, name, kind);
    if (site.rule.begins_test) {
        if (!plan.ending.empty() && test >= test_count()) ending_printed = 0;
        test++;
        first_size = 0;
    }
    std::rotate(recent, std::find(recent, recent + 3, key), std::find(recent, recent + 3, key) + 1);
    recent[0] = key;
    if (!inf.strict) inf.skipBlanks();
    site.begin_read();
    return site;
}

// The next token or line of a known input, or else of the last line if that has begun.
std::optional<std::string> given_text(const char* ends) {
    if (ending_printed) return plan.ending[std::min((*ending_printed)++, plan.ending.size() - 1)];
    if (!is_learning) return std::nullopt;
    if (next_known() == EOFC) fail(recent[0], false);
    size_t start = known_read;
    known_read = std::min(plan.known_input.find_first_of(ends, start), plan.known_input.size());
    return plan.known_input.substr(start, known_read - start);
}

void end_read(Tracked& site, Number value, Number low, Number high, const std::string& text) {
    if (value < low || value > high) fail(site.key, false);
    if (!ending_printed) note_read(site, value, low, high, text);
    if (first_size == 0 && !site.rule.amount.empty()) first_size = value;
    print(text);
}

Number read_integer(Offset caller, Number low, Number high, const std::string& name) {
    Tracked& site = begin_read(caller, name, {"number", false, Number(std::min<Offset>(Offset(high) - low, 999) + 1)});
    if (low > high) fail(site.key, false);
    Number value = 0;
    if (auto text = given_text(" \n")) {
        value = std::atoll(text->c_str());
    } else if (site.rule.begins_test && !plan.ending.empty() && low < high) {
        // Only the last line may begin as the last line does.
        Number closing = std::atoll(plan.ending[0].c_str());
        value = site.number(low + (low == closing), high);
        if (value == closing) value += value < high ? 1 : -1;
    } else {
        value = site.number(low, high);
    }
    end_read(site, value, low, high, std::to_string(value));
    return value;
}

// A fraction is a whole number of tenths, hundredths and so on.
double read_fraction(Offset caller, double low, double high, int digits, const std::string& name) {
    Tracked& site = begin_read(caller, name, {"number", false, 1000});
    double scale = std::pow(10, digits);
    Number least = std::ceil(std::max(low * scale, -1e18));
    Number most = std::floor(std::min(high * scale, 1e18));
    if (least > most) fail(site.key, false);
    auto given = given_text(" \n");
    Number units = given ? least : site.number(least, most);
    std::string text = given ? *given : format("%.*f", digits, units / scale);
    end_read(site, units, least, most, text);
    return std::atof(text.c_str());
}

std::string read_text(Offset caller, const std::string& form, const std::string& name, const char* ends) {
    static std::map<std::string, Piece> patterns;
    if (!patterns.count(form)) patterns[form] = PatternReader(form, plan.has_blank_edges).branches();
    const Piece& pattern = patterns[form];
    const char* kind = pattern.branches.size() > 1 ? "choice" : "text";
    Tracked& site = begin_read(caller, name, {kind, longest(pattern) >= LONGEST_TEXT, choices(pattern)});
    auto given = given_text(ends);
    std::string text = given ? *given : site.text(pattern, ends[0] == '\n');
    end_read(site, text.size(), shortest(pattern), longest(pattern), text);
    return text;
}

std::string read_line(Offset caller, const std::string& form, const std::string& name) {
    std::string text = read_text(caller, form, name, "\n");
    inf.readEoln();
    return text;
}

// Reads `count` values with blanks between them.
template <class Value, class Read> std::vector<Value> read_all(int count, Read read) {
    std::vector<Value> values;
    for (int index = 0; index < count; index++) {
        if (index > 0) inf.readSpace();
        values.push_back(read());
    }
    return values;
}

// Only the loop that asks first counts tests. Any other caller is in the middle of one.
bool is_at_end(Offset caller) {
    static Offset first_caller = caller;
    static Number times_asked = 0;
    if (is_learning) return next_known() == EOFC;
    if (ending_printed) return true;
    if (!plan.ending.empty()) return false;
    times_asked += caller == first_caller;
    return times_asked > test_count();
}

}  // namespace

int InStream::readInt(int low, int high, Text name) { return read_integer(CALLER, low, high, name); }
Number InStream::readLong(Number low, Number high, Text name) { return read_integer(CALLER, low, high, name); }

Offset InStream::readUnsignedLong(Offset low, Offset high, Text name) {
    return read_integer(CALLER, std::min<Offset>(low, LLONG_MAX), std::min<Offset>(high, LLONG_MAX), name);
}

std::vector<int> InStream::readInts(int count, int low, int high, Text name, int) {
    Offset caller = CALLER;
    return read_all<int>(count, [&] { return read_integer(caller, low, high, name); });
}

std::vector<Number> InStream::readLongs(int count, Number low, Number high, Text name, int) {
    Offset caller = CALLER;
    return read_all<Number>(count, [&] { return read_integer(caller, low, high, name); });
}

double InStream::readDouble(double low, double high, Text name) {
    return read_fraction(CALLER, low, high, 1, name);
}

double InStream::readStrictDouble(double low, double high, int least_digits, int most_digits, Text name) {
    return read_fraction(CALLER, low, high, std::max(least_digits, std::min(most_digits, 3)), name);
}

std::vector<double> InStream::readDoubles(int count, double low, double high, Text name, int) {
    Offset caller = CALLER;
    return read_all<double>(count, [&] { return read_fraction(caller, low, high, 1, name); });
}

std::string InStream::readToken(Text form, Text name) { return read_text(CALLER, form, name, " \n"); }
std::string InStream::readToken(const pattern& form, Text name) { return read_text(CALLER, form.src(), name, " \n"); }
std::string InStream::readLine(Text form, Text name) { return read_line(CALLER, form, name); }
std::string InStream::readLine(const pattern& form, Text name) { return read_line(CALLER, form.src(), name); }

std::vector<std::string> InStream::readTokens(int count, Text form, Text name, int) {
    Offset caller = CALLER;
    return read_all<std::string>(count, [&] { return read_text(caller, form, name, " \n"); });
}

// A token comes after a blank, and a blank or a line break after a token.
char InStream::curChar() {
    static Random random{Offset(plan.seed)};
    if (is_learning) return next_known();
    if (!pending) pending = !is_after_token() ? '1' : random.one_in(4) ? '\n' : ' ';
    return pending;
}

char InStream::readChar() {
    if (pending) return readChar(pending);
    if (!is_learning) return read_text(CALLER, "[^]", "", " \n")[0];
    Tracked& site = begin_read(CALLER, "", {"text", false, 26});
    char letter = next_known();
    known_read++;
    end_read(site, 1, 1, 1, std::string(1, letter));
    return letter;
}

char InStream::readChar(char wanted) {
    while (wanted == '\n' && next_known() == ' ') known_read++;
    if (next_known() == wanted) known_read++;
    print(std::string(1, wanted));
    return wanted;
}

void InStream::unreadChar(char letter) {
    if (!printed.empty()) printed.pop_back();
    if (is_learning) known_read--;
    else pending = letter;
    line -= letter == '\n';
}

// Two tokens must not run together, so where testlib skips blanks we print one.
void InStream::skipBlanks() {
    while (next_known() == ' ' || next_known() == '\n') known_read++;
    if (is_after_token()) print(" ");
}

bool InStream::eoln() { return curChar() == '\n' && readChar('\n'); }
bool InStream::eof() { return is_at_end(CALLER); }

bool InStream::seekEof() {
    if (is_after_token()) readEoln();
    skipBlanks();
    return is_at_end(CALLER);
}

void ensuref(bool condition, const char*, ...) {
    checks++;
    if (!condition) fail(key_of(CALLER), true);
}

void quitf(TResult, const char*, ...) {
    fail(key_of(CALLER), false);
    std::abort();
}

void setTestCase(int) { numbers_tests = true; }

Number stringToLongLong(InStream&, const std::string& text) {
    Number value = std::atoll(text.c_str());
    if (std::to_string(value) != text) fail(key_of(CALLER), true);
    return value;
}

std::string testlib_format_(const char* form, ...) {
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
