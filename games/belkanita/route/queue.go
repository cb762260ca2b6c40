package route

// A Queue is a priority queue that gives the lowest priority first. It is a binary
// heap without the interface calls of container/heap, which every search here would pay.
// The zero value is empty.
type Queue[T any] struct{ items []queued[T] }

type queued[T any] struct {
	priority int64
	value    T
}

// Len returns the number of values in the queue.
func (q *Queue[T]) Len() int { return len(q.items) }

// Lowest returns the lowest priority in a queue that is not empty.
func (q *Queue[T]) Lowest() int64 { return q.items[0].priority }

// Push adds a value.
func (q *Queue[T]) Push(value T, priority int64) {
	item := queued[T]{priority, value}
	q.items = append(q.items, item)
	hole := len(q.items) - 1
	for hole > 0 && q.items[(hole-1)/2].priority > priority {
		q.items[hole] = q.items[(hole-1)/2]
		hole = (hole - 1) / 2
	}
	q.items[hole] = item
}

// Pop removes the value with the lowest priority from a queue that is not empty.
func (q *Queue[T]) Pop() (value T, priority int64) {
	first := q.items[0]
	size := len(q.items) - 1
	last := q.items[size]
	hole := 0
	for child := 1; child < size; child = 2*hole + 1 {
		if child+1 < size && q.items[child+1].priority < q.items[child].priority {
			child++
		}
		if last.priority <= q.items[child].priority {
			break
		}
		q.items[hole] = q.items[child]
		hole = child
	}
	q.items[hole] = last
	q.items = q.items[:size]
	return first.value, first.priority
}
