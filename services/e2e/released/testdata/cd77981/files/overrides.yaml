students:
  - {student: student-2@example.edu, late: 1d6h}
  - {student: student-5@example.edu, score: 50, reason: Oral defence}
