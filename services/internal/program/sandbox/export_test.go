package sandbox

// WithOldestLandlock returns a sandbox that uses no more of Landlock than Linux 5.13 has.
func WithOldestLandlock() (*Sandbox, error) {
	s := New(Config{Level: Landlock})
	m, err := s.method()
	if err == nil {
		m.landlockABI = 1
	}
	return s, err
}
