package envfile

// Env maps variable names to values.
type Env map[string]string

// Get returns the value of key, or fallback if it is not set.
func (e Env) Get(key, fallback string) string {
	if value, ok := e[key]; ok {
		return value
	}
	return fallback
}
