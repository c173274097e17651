// Keeps the annotator's name for the next visit. It stays out of the URL, which gets shared.
export default ({ data }) => {
  const year = 365 * 24 * 60 * 60;
  document.cookie = `${data.name}=${data.value}; path=/; max-age=${year}; samesite=strict`;
};
