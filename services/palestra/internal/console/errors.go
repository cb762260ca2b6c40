package console

// InputError is a mistake in the command line or in an input file. The program then exits
// with status 2, where any other failure gives 1.
type InputError struct{ error }

func (e InputError) Unwrap() error { return e.error }

// BadInput marks an error, if there is one, as an InputError.
func BadInput(err error) error {
	if err == nil {
		return nil
	}
	return InputError{err}
}
