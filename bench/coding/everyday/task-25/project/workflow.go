package tickets

var moves = map[Status][]Status{
	Open:       {InProgress, Done},
	InProgress: {Open, Done},
	Done:       {Open},
}

func canMove(from, to Status) bool {
	for _, next := range moves[from] {
		if next == to {
			return true
		}
	}
	return false
}
