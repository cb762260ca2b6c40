package console

// InputError is a wrong call or a bad input file, as against a job that failed.
type InputError struct{ error }

func (e InputError) Unwrap() error { return e.error }

// BadInput marks an error, if there is one, as an InputError.
func BadInput(err error) error {
	if err == nil {
		return nil
	}
	return InputError{err}
}
