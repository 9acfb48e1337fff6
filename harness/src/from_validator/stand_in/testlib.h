// A stand-in for testlib.h, which turns a validator into a generator.
//
// A validator says `inf.readInt(1, 100000, "n")`. Here that call makes a value in that range,
// prints it and returns it. A plan on standard input says how each call chooses (see plan.h).
//
// This file only declares, so that validators compile quickly. testlib.cpp does the work.
#ifndef BOJ_STAND_IN_H
#define BOJ_STAND_IN_H

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

// Validators count on testlib to include these too. testlib.cpp compiles sooner without them.
#ifndef BOJ_STAND_IN_ITSELF
#include <cctype>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <limits>
#include <set>
#include <sstream>

template <class T> std::string toString(const T& value) {
    std::ostringstream text;
    text << value;
    return text.str();
}
template <class T> std::string vtos(const T& value) { return toString(value); }
#endif

enum TResult { _ok, _wa, _pe, _fail };
const char LF = '\n', CR = '\r', TAB = '\t', SPACE = ' ', EOFC = char(255);

// testlib's small language of regular expressions, such as "[a-z]{1,10}".
class pattern {
public:
    pattern(std::string source) : source_(source) {}
    std::string src() const { return source_; }

private:
    std::string source_;
};

void setTestCase(int number);

// The validator's input. Each place that calls one of the reads is a *site*.
struct InStream {
    using Text = const std::string&;

    // If this is off, testlib skips blanks before each token.
    bool strict = true;

    int readInt(int low = 0, int high = 1000000000, Text name = "");
    long long readLong(long long low = 0, long long high = 1e18, Text name = "");
    unsigned long long readUnsignedLong(unsigned long long low = 0,
                                        unsigned long long high = ULLONG_MAX, Text name = "");
    std::vector<int> readInts(int count, int low = 1, int high = INT_MAX, Text name = "", int = 1);
    std::vector<long long> readLongs(int count, long long low = 1, long long high = LLONG_MAX,
                                     Text name = "", int = 1);
    double readDouble(double low = 0, double high = 1000, Text name = "");
    double readStrictDouble(double low, double high, int least_digits, int most_digits,
                            Text name = "");
    std::vector<double> readDoubles(int count, double low, double high, Text name = "", int = 1);

    std::string readToken(Text form = "[^]+", Text name = "");
    std::string readToken(const pattern& form, Text name = "");
    std::vector<std::string> readTokens(int count, Text form = "[^]+", Text name = "", int = 1);
    std::string readLine(Text form = "[^]*", Text name = "");
    std::string readLine(const pattern& form, Text name = "");

    char readChar();
    char readChar(char wanted);
    char curChar();
    void unreadChar(char letter);
    char nextChar() { return readChar(); }
    void skipChar() { readChar(); }

    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void nextLine() { readChar('\n'); }
    void readEof() {}
    void skipBlanks();
    bool eoln();
    bool seekEoln() { return eoln(); }
    bool eof();
    bool seekEof();
    void setTestCase(int number) { ::setTestCase(number); }
};
extern InStream inf;

// testlib has two names for each of these.
#define readInteger readInt
#define readIntegers readInts
#define readReal readDouble
#define readReals readDoubles
#define readStrictReal readStrictDouble
#define readWord readToken
#define readWords readTokens
#define readString readLine

void ensuref(bool condition, const char* message, ...);
#define ensure(condition) ensuref(bool(condition), "")
[[noreturn]] void quitf(TResult result, const char* message, ...);
long long stringToLongLong(InStream&, const std::string& text);
inline double stringToDouble(InStream&, const std::string& text) { return std::atof(text.c_str()); }

// These change nothing about which inputs are legal.
inline void registerValidation() {}
inline void registerValidation(int, char**) {}
inline void unsetTestCase() {}
inline void addFeature(const std::string&) {}
inline void feature(const std::string&) {}

// Helpers for text, which validators mostly use in their messages.
std::string testlib_format_(const char* form, ...);
std::string trim(const std::string& text);
std::vector<std::string> split(const std::string& text, char separator);
std::vector<std::string> tokenize(const std::string& text, char separator);
inline std::string compress(const std::string& text) { return text; }

// As templates, these fit their arguments better than `std::format` does, so the compiler picks them.
template <class... Values> std::string format(const char* form, Values&&... values) {
    return testlib_format_(form, values...);
}
template <class... Values> std::string format(const std::string& form, Values&&... values) {
    return testlib_format_(form.c_str(), values...);
}

#endif
