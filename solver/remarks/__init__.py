"""What a judge would remark on. None of it bears on soundness."""
