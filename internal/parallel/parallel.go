// Package parallel spreads the work on a stream over the processors, keeping its order.
package parallel

import (
	"iter"
	"runtime"
)

// chunkBytes is large enough to make a goroutine's cost small, and keeps memory flat.
const chunkBytes = 512 << 10

// Map yields f of each value of in, in order, and then in's error if it has one.
// size says how many bytes a value holds. in runs on another goroutine, a few chunks
// ahead, and has returned by the time the loop over the result ends.
func Map[In, Out any](in iter.Seq2[In, error], size func(In) int, f func(In) Out) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		results := make(chan chan []Out, 2*runtime.GOMAXPROCS(0))
		stop := make(chan struct{})
		var err error
		go func() {
			defer close(results)
			err = chunks(in, size, stop, func(chunk []In) {
				result := make(chan []Out, 1)
				results <- result
				go func() {
					out := make([]Out, len(chunk))
					for i, v := range chunk {
						out[i] = f(v)
					}
					result <- out
				}()
			})
		}()
		defer func() {
			close(stop)
			for result := range results {
				<-result
			}
		}()
		for result := range results {
			for _, v := range <-result {
				if !yield(v, nil) {
					return
				}
			}
		}
		if err != nil {
			var zero Out
			yield(zero, err)
		}
	}
}

func chunks[In any](in iter.Seq2[In, error], size func(In) int, stop <-chan struct{}, emit func([]In)) error {
	const perValue = 256 // so that small values make a chunk of bounded length too
	var chunk []In
	bytes := 0
	defer func() { emit(chunk) }()
	for v, err := range in {
		if err != nil {
			return err
		}
		chunk = append(chunk, v)
		if bytes += perValue + size(v); bytes < chunkBytes {
			continue
		}
		emit(chunk)
		chunk, bytes = make([]In, 0, len(chunk)), 0
		select {
		case <-stop:
			return nil
		default:
		}
	}
	return nil
}
