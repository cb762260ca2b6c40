package route

// queue is a bucket queue: a priority queue for small costs that never fall, with one list for each.
type queue struct {
	lists [][]int32
	cost  int32 // of the last pop
	size  int
}

func (q *queue) clear() {
	for cost := q.cost; q.size > 0; cost++ {
		q.size -= len(q.lists[cost])
		q.lists[cost] = q.lists[cost][:0]
	}
	q.cost = 0
}

// push adds an item. A cost below the last pop's counts as equal to it.
func (q *queue) push(item, cost int32) {
	cost = max(cost, q.cost)
	for int(cost) >= len(q.lists) {
		q.lists = append(q.lists, nil)
	}
	q.lists[cost] = append(q.lists[cost], item)
	q.size++
}

// pop removes a cheapest item from a queue that is not empty.
func (q *queue) pop() int32 {
	for len(q.lists[q.cost]) == 0 {
		q.cost++
	}
	list := q.lists[q.cost]
	q.lists[q.cost] = list[:len(list)-1]
	q.size--
	return list[len(list)-1]
}
