#include "host/src/program/resolve_include.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <charconv>
#include <string_view>

namespace cairn::detail {
namespace {

/// A line as the preprocessor sees it, which a comment or a backslash may carry past a line break.
struct logical_line {
    std::size_t end = 0; ///< past its line break
    std::string tokens;  ///< without comments and white space
};

logical_line read_logical_line(std::string_view text, std::size_t at) {
    const auto past = [&](std::string_view closer, std::size_t from) {
        return std::min(text.find(closer, from), text.size() - closer.size()) + closer.size();
    };
    logical_line line;
    char quote = 0;
    while (at < text.size() && text[at] != '\n') {
        const std::string_view pair = text.substr(at, 2);
        if (quote == 0 && pair == "/*") {
            at = past("*/", at + 2);
        } else if (quote == 0 && pair == "//") {
            at = std::min(text.find('\n', at), text.size());
        } else if (pair[0] == '\\') {
            at += text.substr(at + 1, 2) == "\r\n" ? 3 : pair.size();
        } else {
            if (quote == 0 ? pair[0] == '"' || pair[0] == '\'' : pair[0] == quote) {
                quote = quote == 0 ? pair[0] : '\0';
            }
            if (std::isspace(static_cast<unsigned char>(pair[0])) == 0) {
                line.tokens += pair[0];
            }
            ++at;
        }
    }
    line.end = std::min(at + 1, text.size());
    return line;
}

} // namespace

resolved_source resolve_include(const std::string &source, const std::string &library) {
    resolved_source resolved;
    std::size_t line_number = 1;
    const auto add = [&](std::string_view text, bool is_users) {
        resolved.text += text;
        for (auto breaks = std::count(text.begin(), text.end(), '\n'); breaks > 0; --breaks) {
            resolved.user_lines.push_back(is_users ? line_number++ : 0);
        }
    };
    const std::string whole =
        source.substr(boost::starts_with(source, "\xEF\xBB\xBF") ? 3 : 0) + "\n";
    for (std::size_t at = 0; at < whole.size();) {
        const logical_line line = read_logical_line(whole, at);
        const std::string_view text = std::string_view(whole).substr(at, line.end - at);
        const bool is_include =
            line.tokens == "#include\"cairn.cl\"" || line.tokens == "#include<cairn.cl>";
        if (is_include) {
            add("#line 1 \"cairn.cl\"\n" + library + "\n", false);
            line_number += std::count(text.begin(), text.end(), '\n');
            resolved.has_library = true;
        } else {
            add(text, true);
        }
        // An include in a branch that is not taken moves the lines too, and its #line is skipped.
        const bool ends_branch =
            boost::starts_with(line.tokens, "#el") || boost::starts_with(line.tokens, "#endif");
        if (is_include || (resolved.has_library && ends_branch)) {
            add("#line " + std::to_string(line_number) + " \"<source>\"\n", false);
        }
        at = line.end;
    }
    return resolved;
}

std::string with_user_lines(const std::string &log, const resolved_source &source) {
    // NVIDIA's and Oclgrind's names for the text as a whole.
    const std::string_view place =
        log.find("<kernel>:") != std::string::npos ? "<kernel>:" : "input.cl:";
    std::string result;
    std::size_t copied = 0;
    for (std::size_t at = log.find(place); at != std::string::npos; at = log.find(place, at + 1)) {
        std::size_t line = 0;
        const char *end =
            std::from_chars(log.data() + at + place.size(), log.data() + log.size(), line).ptr;
        if (line >= 1 && line <= source.user_lines.size() && source.user_lines[line - 1] != 0) {
            result += log.substr(copied, at - copied) +
                      "<source>:" + std::to_string(source.user_lines[line - 1]);
            copied = end - log.data();
        }
    }
    return result + log.substr(copied);
}

} // namespace cairn::detail
