package review

import (
	"cmp"
	"slices"
	"time"
)

const maxBuckets = 100

var bucketWidths = []time.Duration{time.Minute, 5 * time.Minute, 15 * time.Minute, time.Hour, 3 * time.Hour, 6 * time.Hour, day, week}

// Activity spreads calls over at most 100 consecutive buckets of one width, oldest first.
// Calls that have no start time are in none.
type Activity struct {
	BucketSeconds int64    `json:"bucket_seconds"`
	Buckets       []Bucket `json:"buckets"`
}

// A Bucket counts the calls that started in it, and among them those that
// failed, and those that a policy denied or a person rejected.
type Bucket struct {
	Start   time.Time `json:"start"`
	Calls   int64     `json:"calls"`
	Errors  int64     `json:"errors"`
	Refused int64     `json:"refused"`
}

// newActivity lays empty buckets over p, whose records start from first to last.
// An open period ends with its records, or now if it has a start and that is later.
func newActivity(p Period, first, last, now time.Time) Activity {
	a := Activity{BucketSeconds: int64(time.Minute.Seconds()), Buckets: []Bucket{}}
	if first.IsZero() {
		return a
	}
	if !p.Until.IsZero() {
		last = p.Until.Add(-time.Millisecond)
	} else if !p.Since.IsZero() && now.After(last) {
		last = now.UTC()
	}
	first = cmp.Or(p.Since, first)
	width := bucketWidth(last.Unix() - first.Unix())
	a.BucketSeconds = int64(width.Seconds())
	for t := first.Truncate(width); !t.After(last); t = t.Add(width) {
		a.Buckets = append(a.Buckets, Bucket{Start: t})
	}
	return a
}

// bucketWidth takes seconds, since a period may be longer than a Duration can say.
// It leaves room for a part of a bucket at each end.
func bucketWidth(seconds int64) time.Duration {
	least := time.Duration(seconds/(maxBuckets-2)+1) * time.Second
	if i, _ := slices.BinarySearch(bucketWidths, least); i < len(bucketWidths) {
		return bucketWidths[i]
	}
	return (least + week - 1) / week * week
}

func (a *Activity) width() time.Duration { return time.Duration(a.BucketSeconds) * time.Second }

// bucket returns the one with the given start, or else one that counts for nothing.
func (a *Activity) bucket(start time.Time) *Bucket {
	if i, ok := slices.BinarySearchFunc(a.Buckets, start, func(b Bucket, t time.Time) int { return b.Start.Compare(t) }); ok {
		return &a.Buckets[i]
	}
	return new(Bucket)
}
