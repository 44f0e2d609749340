package redact

import "strings"

// matchPatterns runs the user's patterns over the parts of t between markers.
func (s *scanner) matchPatterns(t string) {
	start := 0
	for i := 0; i < len(t); {
		k := strings.IndexByte(t[i:], '[')
		if k < 0 {
			break
		}
		_, size := s.markerAt(t, i+k)
		if size > 0 {
			s.matchPart(t, span{start, i + k})
			start = i + k + size
		}
		i += k + max(size, 1)
	}
	s.matchPart(t, span{start, len(t)})
}

func (s *scanner) matchPart(t string, part span) {
	for _, p := range s.patterns {
		for _, match := range p.FindAllStringSubmatchIndex(part.of(t), -1) {
			if len(match) > 2 && match[2] >= 0 {
				match = match[2:]
			}
			if v := (span{part.start + match[0], part.start + match[1]}); v.end > v.start {
				s.hide(v, p.kind, v.of(t))
			}
		}
	}
}
