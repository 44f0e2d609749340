package jcs

import (
	"cmp"
	"slices"
)

// A stretch is a part of the draft, with the objects noted within it.
type stretch struct{ start, end, firstObject, lastObject int }

type member struct {
	key string
	stretch
}

// An object is a stretch whose members are to be written as sorted[firstMember:lastMember].
type object struct {
	stretch
	firstMember, lastMember int
}

func (w *writer) object(i, depth int) int {
	if depth > MaxDepth {
		return -1
	}
	start, first, slot := w.place(i), len(w.open), len(w.objects)
	if i = w.space(i + 1); w.at(i) == '}' {
		return i + 1
	}
	w.objects = append(w.objects, object{})
	for {
		i = w.space(w.member(i, depth))
		switch w.at(i) {
		case ',':
			i = w.space(i + 1)
		case '}':
			w.order(slot, stretch{start, w.place(i + 1), slot + 1, len(w.objects)}, w.open[first:])
			w.open = w.open[:first]
			return i + 1
		default:
			return -1
		}
	}
}

func (w *writer) member(i, depth int) int {
	if w.at(i) != '"' {
		return -1
	}
	start, firstObject := w.place(i), len(w.objects)
	end, escaped := w.quoted(i)
	if end < 0 {
		return -1
	}
	key := w.text[i+1 : end-1]
	if escaped {
		key, _ = unquote(w.text[i:end])
	}
	if i = w.space(end); w.at(i) != ':' {
		return -1
	}
	i = w.value(w.space(i+1), depth)
	w.open = append(w.open, member{key, stretch{start, w.place(i), firstObject, len(w.objects)}})
	return i
}

// order fills an object's slot, or frees it if the draft is right as it is.
func (w *writer) order(slot int, whole stretch, members []member) {
	inOrder := true
	for i := 1; i < len(members) && inOrder; i++ {
		inOrder = compareUTF16(members[i-1].key, members[i].key) < 0
	}
	if inOrder && whole.firstObject == whole.lastObject {
		w.objects = w.objects[:slot]
		return
	}
	w.ranks = w.ranks[:0]
	for i := range members {
		w.ranks = append(w.ranks, i)
	}
	slices.SortFunc(w.ranks, func(a, b int) int {
		if c := compareUTF16(members[a].key, members[b].key); c != 0 {
			return c
		}
		return a - b
	})
	first := len(w.sorted)
	for n, i := range w.ranks {
		if n+1 < len(members) && members[i].key == members[w.ranks[n+1]].key {
			if w.fit = Inexact; w.mode == Round {
				continue
			}
		}
		w.sorted = append(w.sorted, members[i].stretch)
	}
	w.objects[slot] = object{whole, first, len(w.sorted)}
}

// arrange appends a stretch of the draft, with the members of its objects in order.
func (w *writer) arrange(dst []byte, s stretch) []byte {
	for i := s.firstObject; i < s.lastObject; i = w.objects[i].lastObject {
		o := &w.objects[i]
		dst = append(dst, w.draft[s.start:o.start+1]...)
		for _, m := range w.sorted[o.firstMember:o.lastMember] {
			dst = append(w.arrange(dst, m), ',')
		}
		dst[len(dst)-1], s.start = '}', o.end
	}
	return append(dst, w.draft[s.start:s.end]...)
}

// compareUTF16 orders UTF-8 texts by their UTF-16 code units.
func compareUTF16(a, b string) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return weight(a[i]) - weight(b[i])
		}
	}
	return cmp.Compare(len(a), len(b))
}

// weight puts the first bytes of U+E000 to U+FFFF after those of the characters that need surrogates.
func weight(c byte) int {
	if c&^1 == 0xEE {
		return int(c) + 0x100
	}
	return int(c)
}
