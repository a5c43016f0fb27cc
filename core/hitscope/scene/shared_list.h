#pragma once

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <vector>

namespace hitscope {

/// A copy-on-write list, whose copies share their unchanged pages. Copying a scene of 10,000
/// sprites, changing one and finding which one changed each touch a page or a page table, so a
/// scene can be a plain value.
template <typename T>
class SharedList {
public:
    class const_iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using pointer = const T*;
        using reference = const T&;

        const_iterator() = default;
        const_iterator(const SharedList* list, int index) : list_(list), index_(index) {}
        const T& operator*() const { return (*list_)[index_]; }
        const T* operator->() const { return &**this; }
        const_iterator& operator++() {
            ++index_;
            return *this;
        }
        const_iterator operator++(int) { return {list_, index_++}; }
        bool operator==(const const_iterator&) const = default;

    private:
        const SharedList* list_ = nullptr;
        int index_ = 0;
    };

    SharedList() = default;
    SharedList(std::initializer_list<T> items) {
        for (const T& item : items)
            push_back(item);
    }

    int size() const {
        return pages_.empty() ? 0 : int((pages_.size() - 1) * pageSize + pages_.back()->size());
    }
    bool empty() const { return pages_.empty(); }
    const T& operator[](int index) const { return (*pages_[index / pageSize])[index % pageSize]; }
    const_iterator begin() const { return {this, 0}; }
    const_iterator end() const { return {this, size()}; }

    /// The reference is good until the list is next copied or changed.
    T& edit(int index) { return detachPage(pages_[index / pageSize])[index % pageSize]; }

    void push_back(T item) {
        if (size() % pageSize == 0)
            pages_.push_back(std::make_shared<Page>());
        detachPage(pages_.back()).push_back(std::move(item));
    }

    template <typename Predicate>
    void removeIf(Predicate shouldRemove) {
        SharedList kept;
        for (const T& item : *this)
            if (!shouldRemove(item))
                kept.push_back(item);
        if (kept.size() != size())
            *this = std::move(kept);
    }

    /// The indices whose items differ from those of `other`, which has the same size.
    std::vector<int> differences(const SharedList& other) const {
        std::vector<int> found;
        for (int page = 0; page < int(pages_.size()); ++page)
            if (pages_[page] != other.pages_[page])
                for (int index = page * pageSize; index < std::min((page + 1) * pageSize, size());
                     ++index)
                    if (!((*this)[index] == other[index]))
                        found.push_back(index);
        return found;
    }

    friend bool operator==(const SharedList& a, const SharedList& b) {
        return std::ranges::equal(a.pages_, b.pages_,
                                  [](const auto& p, const auto& q) { return p == q || *p == *q; });
    }

private:
    static constexpr int pageSize = 64;
    using Page = std::vector<T>;

    static Page& detachPage(std::shared_ptr<Page>& page) {
        // Copying the pointer, unlike reading its count, orders this after another thread's last
        // read of the page.
        if (std::shared_ptr<Page>(page).use_count() > 2)
            page = std::make_shared<Page>(*page);
        return *page;
    }

    std::vector<std::shared_ptr<Page>> pages_;
};

} // namespace hitscope
