#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>
#include <hitscope/io/text.h>

#include <QRegularExpression>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace hitscope {
namespace {

/// Overwrites comments and trailing commas with spaces, so that lines and columns stay where they
/// were. Returns how many values there are, which is far cheaper to learn here than by building
/// them.
std::int64_t blankCommentsAndTrailingCommas(QByteArray& text) {
    std::int64_t values = 1;
    char* const end = text.data() + text.size();
    char* pendingComma = nullptr;
    char previous = 0;
    for (char* at = text.data(); at < end; ++at) {
        if (*at == '/' && at + 1 < end && (at[1] == '/' || at[1] == '*')) {
            const bool isBlockComment = at[1] == '*';
            const std::string_view closer = isBlockComment ? "*/" : "\n";
            char* stop = std::search(at + 2, end, closer.begin(), closer.end());
            if (isBlockComment && stop == end)
                break;
            if (isBlockComment)
                stop += 2;
            std::replace_if(
                at, stop, [](char c) { return c != '\n'; }, ' ');
            at = stop - 1;
        } else if (*at != ' ' && *at != '\n' && *at != '\r' && *at != '\t') {
            const bool isClosingBracket = *at == ']' || *at == '}';
            if (isClosingBracket && pendingComma != nullptr)
                *pendingComma = ' ';
            if (!isClosingBracket && (previous == ',' || previous == '[' || previous == '{'))
                ++values;
            pendingComma = *at == ',' && previous != '[' && previous != '{' ? at : nullptr;
            previous = *at;
            if (*at == '"')
                for (++at; at + 1 < end && *at != '"'; ++at)
                    if (*at == '\\')
                        ++at;
            if (at >= end)
                break;
        }
    }
    return values;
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

/// nlohmann's own builder drops the first value of a repeated key, rounds long numbers, and takes
/// quadratic time over an ordered object.
class TreeBuilder final : public nlohmann::json_sax<Json> {
public:
    TreeBuilder(JsonFile& file, QByteArrayView text) : file_(file), text_(text) {}

    Json& root() { return open_.front().values.front(); }

    int line = 1;

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& text) override {
        if (text.size() <= 15 && text.back() != '0' && text.find_first_of("eE") == string_t::npos)
            return add(value);
        std::vector<std::uint8_t> spelled(text.begin(), text.end());
        // The parser spells it with the locale's decimal mark.
        if (const std::size_t mark = text.find_first_not_of("0123456789eE+-");
            mark != string_t::npos)
            spelled[mark] = '.';
        return add(Json::binary(std::move(spelled)));
    }
    bool string(string_t& text) override { return add(std::move(text)); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_array() override { return close(std::exchange(open_[depth_].values, {})); }
    bool end_object() override {
        auto& [keys, values] = open_[depth_];
        Json::object_t members;
        members.reserve(keys.size());
        for (std::size_t index = 0; index < keys.size(); ++index)
            members.emplace_back(std::move(keys[index]), std::move(values[index]));
        keys.clear();
        values.clear();
        return close(std::move(members));
    }
    bool key(string_t& name) override {
        open_[depth_].keys.push_back(std::move(name));
        return true;
    }

    bool parse_error(std::size_t at, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        constexpr int overflow = 406;
        if (const QByteArrayView rest = text_.sliced(std::min<qsizetype>(at - 1, text_.size()));
            error.id == overflow || rest.startsWith("NaN") || rest.startsWith("Infinity"))
            fail("this is not valid JSON: a number is not finite" + describeOpenLists());
        const QString message = QString::fromUtf8(error.what()).left(400);
        const auto parts =
            QRegularExpression(R"(at (line \d+, column \d+): (?:[^-]*- )?(.*))").match(message);
        if (!parts.hasMatch())
            fail("this is not valid JSON: " + message.section("] ", 1));
        throw InputError(file_.path, parts.captured(1),
                         "this is not valid JSON: " + parts.captured(2));
    }

private:
    struct Container {
        std::vector<std::string> keys;
        Json::array_t values;
    };

    [[noreturn]] void fail(const QString& cause) const {
        throw InputError(file_.path, QString("line %1").arg(line), cause);
    }

    /// ` in frames[2] "kick", shapes[0] "foot"`: the lists that are being read, and their items'
    /// names so far.
    QString describeOpenLists() const {
        QStringList steps;
        for (int depth = 3; depth <= depth_; ++depth) {
            const auto& [keys, values] = open_[depth];
            if (keys.empty() || open_[depth - 2].keys.empty() || !open_[depth - 1].keys.empty())
                continue;
            steps << QString::fromStdString(open_[depth - 2].keys.back()) +
                         QString("[%1]").arg(open_[depth - 1].values.size());
            for (std::size_t member = 0; member < values.size(); ++member)
                if ((keys[member] == "name" || keys[member] == "id") && values[member].is_string())
                    steps.back() += ' ' + inQuotes(QString::fromStdString(values[member]));
        }
        return steps.isEmpty() ? QString() : " in " + steps.join(", ");
    }

    bool add(Json&& value) {
        file_.lines.push_back(line);
        open_[depth_].values.push_back(std::move(value));
        return true;
    }

    bool open() {
        ++depth_;
        if (depth_ > limits::nesting)
            fail(QString("it is nested deeper than the limit of %1 levels").arg(limits::nesting));
        file_.lines.push_back(line);
        return true;
    }

    bool close(Json&& container) {
        --depth_;
        open_[depth_].values.push_back(std::move(container));
        return true;
    }

    JsonFile& file_;
    QByteArrayView text_;
    /// The open containers by depth, kept so that each reuses the capacity of the one before it.
    /// The first holds the root.
    std::array<Container, limits::nesting + 1> open_;
    int depth_ = 0;
};

/// Data built from the tree lies above it in the heap, so glibc would not return the tree's memory
/// to the system without malloc_trim.
void deleteLargeTree(const Json* root) {
    delete root;
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace

JsonFile parseJson(const QByteArray& bytes, const QString& path,
                   std::function<void(const Problem&)> warn) {
    QByteArray text = toUtf8(bytes);
    if (text.isEmpty())
        throw InputError(path, {}, "the file is empty");
    if (blankCommentsAndTrailingCommas(text) > limits::jsonValues)
        throw InputError(
            path, {}, "it has more than the limit of " + counted(limits::jsonValues, "JSON value"));
    JsonFile file{.path = path, .warn = std::move(warn)};
    TreeBuilder builder(file, text);
    Json::sax_parse(LineCountingIterator{text.constData(), &builder.line},
                    LineCountingIterator{text.constData() + text.size(), &builder.line}, &builder);
    constexpr std::size_t manyValues = 40'000;
    if (file.lines.size() < manyValues)
        file.root = std::make_shared<const Json>(std::move(builder.root()));
    else
        file.root =
            std::shared_ptr<const Json>(new Json(std::move(builder.root())), deleteLargeTree);
    return file;
}

} // namespace hitscope
