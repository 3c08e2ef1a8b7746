"""A package, so that its files share each browser."""
