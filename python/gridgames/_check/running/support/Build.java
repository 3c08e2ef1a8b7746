// Compiles Main.java into main.jar, whatever its class and package are named. Java 8 must run this.
package gridgames;

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.jar.*;
import javax.lang.model.SourceVersion;
import javax.tools.*;

public class Build {
    static final Map<String, ByteArrayOutputStream> classFiles = new TreeMap<>();

    public static void main(String[] args) throws Exception {
        StringWriter errors = new StringWriter();
        // The judge also offered Java 8, which allows `_` as a name, and imports that are now hidden.
        if (!compile(errors) && !compile(new StringWriter(), "-source", "8", "-target", "8")) {
            fail(errors.toString());
        }
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, mainClass().getName());
        manifest.getMainAttributes().putValue("Premain-Class", "gridgames.Sample");
        // In a jar, a class may have a name that this system cannot give to a file.
        try (JarOutputStream jar = new JarOutputStream(new FileOutputStream("main.jar"), manifest)) {
            for (String name : classFiles.keySet()) {
                jar.putNextEntry(new JarEntry(name.replace('.', '/') + ".class"));
                classFiles.get(name).writeTo(jar);
            }
            jar.putNextEntry(new JarEntry("gridgames/Sample.class"));
            Files.copy(Paths.get("gridgames", "Sample.class"), jar);
        }
    }

    static boolean compile(Writer errors, String... version) throws IOException {
        String text = new String(Files.readAllBytes(Paths.get("Main.java")), StandardCharsets.UTF_8);
        JavaFileObject source = new SimpleJavaFileObject(uri("Main.java"), JavaFileObject.Kind.SOURCE) {
            public String getName() {
                return "Main.java";
            }

            public CharSequence getCharContent(boolean ignoreErrors) {
                return text;
            }

            public boolean isNameCompatible(String name, Kind kind) {
                return !name.equals("module-info") && !name.equals("package-info");
            }
        };
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager disk = javac.getStandardFileManager(null, null, null);
        disk.setLocation(StandardLocation.CLASS_PATH, Collections.<File>emptyList());
        JavaFileManager memory = new ForwardingJavaFileManager<JavaFileManager>(disk) {
            public JavaFileObject getJavaFileForOutput(
                    Location place, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(uri("Main.class"), kind) {
                    public OutputStream openOutputStream() {
                        classFiles.put(name, new ByteArrayOutputStream());
                        return classFiles.get(name);
                    }
                };
            }
        };
        List<String> options = new ArrayList<>(Arrays.asList("-proc:none", "-nowarn"));
        options.addAll(Arrays.asList(version));
        classFiles.clear();
        return javac.getTask(errors, memory, null, options, null, Arrays.asList(source)).call();
    }

    /** The public class if it has a main, or else Main, or else the only class that has one. */
    static Class<?> mainClass() throws ClassNotFoundException {
        ClassLoader loader = new ClassLoader() {
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (!classFiles.containsKey(name)) throw new ClassNotFoundException(name);
                byte[] bytes = classFiles.get(name).toByteArray();
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
        List<Class<?>> withMain = new ArrayList<>(), publics = new ArrayList<>();
        for (String name : classFiles.keySet()) {
            Class<?> type = loader.loadClass(name);
            if (hasMain(type)) withMain.add(type);
            if (type.getEnclosingClass() == null && Modifier.isPublic(type.getModifiers())) {
                publics.add(type);
            }
        }
        if (publics.size() > 1) fail("Only one class in a file can be public.");
        for (Class<?> type : withMain) {
            if (publics.contains(type)) return type;
        }
        for (Class<?> type : withMain) {
            if (type.getEnclosingClass() == null && type.getSimpleName().equals("Main")) return type;
        }
        if (withMain.isEmpty()) fail("It has no method public static void main(String[] args).");
        if (withMain.size() > 1) fail("Several classes have a main. Name the one to run Main.");
        return withMain.get(0);
    }

    static boolean hasMain(Class<?> type) {
        // From Java 25 on, main need not be public or static, or take arguments.
        boolean anyForm = SourceVersion.latest().ordinal() >= 25;
        for (Method method : type.getDeclaredMethods()) {
            if (!method.getName().equals("main") || method.getReturnType() != void.class) continue;
            int flags = method.getModifiers();
            boolean takesWords = Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
            if (takesWords && Modifier.isPublic(flags) && Modifier.isStatic(flags)) return true;
            if (anyForm && !Modifier.isPrivate(flags) && (takesWords || method.getParameterCount() == 0)) {
                return true;
            }
        }
        Class<?> parent = type.getSuperclass();
        return parent != null && hasMain(parent);
    }

    static URI uri(String name) {
        return URI.create("memory:///" + name);
    }

    static void fail(String message) {
        System.out.println(message);
        System.exit(1);
    }
}
