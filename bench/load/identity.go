package load

import (
	"encoding/binary"
	"encoding/hex"
	"time"
)

// An identity is all that makes a call a new one.
type identity struct{ call, thread, turn, start uint64 }

// A part is a fixed-width value in a request that depends on the identity.
type part int

const (
	traceID part = iota
	spanID
	startTime
	endTime
	threadID
	callID
	partCount
)

// A slot holds the offset of each of one call's parts in a request.
type slot [partCount]int

func (s slot) write(body []byte, id identity) {
	for p, offset := range s {
		id.append(body[offset:offset], part(p))
	}
}

// append adds a part to dst as protobuf carries it.
func (id identity) append(dst []byte, p part) []byte {
	put := binary.LittleEndian.AppendUint64
	switch p {
	case traceID:
		return put(put(dst, scatter(scatter(id.thread)+id.turn)), scatter(^id.thread))
	case spanID:
		return put(dst, scatter(id.call))
	case startTime:
		return put(dst, id.start)
	case endTime:
		return put(dst, id.start+uint64(40*time.Millisecond))
	case threadID:
		return appendUUID(dst, id.thread)
	default:
		var raw [8]byte
		return hex.AppendEncode(append(dst, "call_"...), put(raw[:0], scatter(^id.call)))
	}
}

// scatter is SplitMix64, a bijection: counters become ids as unordered as real ones.
func scatter(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// appendUUID adds the version 4 UUID that stands for n.
func appendUUID(dst []byte, n uint64) []byte {
	var raw [16]byte
	binary.BigEndian.PutUint64(raw[:], scatter(n))
	binary.BigEndian.PutUint64(raw[8:], scatter(scatter(n)))
	raw[6], raw[8] = raw[6]&0x0f|0x40, raw[8]&0x3f|0x80
	for _, group := range [][]byte{raw[:4], raw[4:6], raw[6:8], raw[8:10]} {
		dst = append(hex.AppendEncode(dst, group), '-')
	}
	return hex.AppendEncode(dst, raw[10:])
}
