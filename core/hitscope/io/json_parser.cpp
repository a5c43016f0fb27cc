#include <hitscope/io/json.h>

#include <hitscope/io/files.h>
#include <hitscope/scene/phrases.h>

#include <nlohmann/json.hpp>

#include <QRegularExpression>

namespace hitscope {
namespace {

/// Overwrites comments and trailing commas with spaces, so that lines and columns stay where they were.
void blankOutExtras(QByteArray& text) {
    char* const end = text.data() + text.size();
    char* comma = nullptr;
    char previous = 0;
    for (char* at = text.data(); at < end; ++at) {
        if (*at == '/' && at + 1 < end && (at[1] == '/' || at[1] == '*')) {
            const std::string_view closer = at[1] == '/' ? "\n" : "*/";
            char* stop = std::search(at + 2, end, closer.begin(), closer.end());
            if (at[1] == '*' && stop == end)
                return;
            stop += at[1] == '*' ? 2 : 0;
            std::replace_if(
                at, stop, [](char c) { return c != '\n'; }, ' ');
            at = stop - 1;
        } else if (*at != ' ' && *at != '\n' && *at != '\r' && *at != '\t') {
            if (comma != nullptr && (*at == ']' || *at == '}'))
                *comma = ' ';
            comma = *at == ',' && previous != '[' && previous != '{' ? at : nullptr;
            previous = *at;
            if (*at == '"')
                for (++at; at + 1 < end && *at != '"'; ++at)
                    at += *at == '\\' ? 1 : 0;
            if (at >= end)
                return;
        }
    }
}

/// Counts lines as the parser reads, which is the only way to learn where a value stood.
struct LineCountingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    int* line;
    int newlines = 0;

    const char& operator*() const { return *at; }
    LineCountingIterator& operator++() {
        if (*at == '\n')
            ++newlines;
        else if (*at > ' ')
            *line = newlines + 1;
        ++at;
        return *this;
    }
    bool operator==(const LineCountingIterator& other) const { return at == other.at; }
};

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    explicit TreeBuilder(QString file) : file_(std::move(file)) {}

    Json root;
    int line = 1;

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(static_cast<double>(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(static_cast<double>(value)); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
    bool string(string_t& text) override { return add(std::move(text)); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::Object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::Array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool key(string_t& name) override {
        open_.back()->as<Json::Object>()->emplace_back(std::move(name), Json());
        return true;
    }
    bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        const QString message = QString::fromUtf8(error.what()).left(400);
        const auto parts = QRegularExpression(R"(at (line \d+, column \d+): (?:[^-]*- )?(.*))").match(message);
        if (!parts.hasMatch())
            fail("this is not valid JSON: " + message.section("] ", 1));
        throw InputError(file_, parts.captured(1), "this is not valid JSON: " + parts.captured(2));
    }

private:
    [[noreturn]] void fail(const QString& cause) const { throw InputError(file_, QString("line %1").arg(line), cause); }

    bool add(Json value) {
        if (++count_ > limits::jsonValues)
            fail("it has more than the limit of " + counted(limits::jsonValues, "JSON value"));
        value.setLine(line);
        if (open_.empty())
            last_ = &root;
        else if (auto* items = open_.back()->as<Json::Array>())
            last_ = &items->emplace_back();
        else
            last_ = &open_.back()->as<Json::Object>()->back().second;
        *last_ = std::move(value);
        return true;
    }
    bool open(Json container) {
        if (open_.size() == limits::nesting)
            fail(QString("it is nested deeper than the limit of %1 levels").arg(limits::nesting));
        add(std::move(container));
        open_.push_back(last_);
        return true;
    }
    bool close() {
        open_.pop_back();
        return true;
    }

    QString file_;
    std::vector<Json*> open_;
    Json* last_ = nullptr;
    int count_ = 0;
};

} // namespace

Json parseJson(const QByteArray& bytes, const QString& file) {
    QByteArray text = toUtf8(bytes);
    if (text.isEmpty())
        throw InputError(file, {}, "the file is empty");
    blankOutExtras(text);
    TreeBuilder builder(file);
    nlohmann::json::sax_parse(LineCountingIterator{text.constData(), &builder.line},
                              LineCountingIterator{text.constData() + text.size(), &builder.line}, &builder);
    return std::move(builder.root);
}

} // namespace hitscope
