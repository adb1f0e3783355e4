package crawler

// Plan deals the paths out among the workers.
func Plan(c Config, paths []string) ([][]string, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	batches := make([][]string, c.Workers)
	for i, path := range paths {
		batches[i%c.Workers] = append(batches[i%c.Workers], path)
	}
	return batches, nil
}
